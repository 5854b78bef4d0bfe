// A bare array is captured as a pointer, so a block that is called sees later writes.
// run: --global 1 --arg out=1:zeros --print out
// expect: buffers.out = [50]
kernel void root(global int *out) {
    int cells[2] = {1, 2};
    int (^second)(void) = ^{ return cells[1]; };
    cells[1] = 50;
    out[0] = second();
}
