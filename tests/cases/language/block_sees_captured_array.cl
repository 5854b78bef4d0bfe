// A bare array is captured as a pointer, and an array in a struct as a copy. A static variable is not captured at all.
// run: --global 1 --arg out=3:zeros --print out
// expect: buffers.out = [20, 1, 6]
kernel void root(global int *out) {
    int bare[2] = {1, 2};
    struct { int cells[2]; } wrapped = {{1, 2}};
    static global int shared = 5;
    void (^report)(void) = ^{
        out[0] = ^{ return bare[1]; }();
        out[1] = wrapped.cells[0];
        out[2] = shared;
    };
    bare[1] = 20;
    wrapped.cells[0] = 10;
    shared = 6;
    report();
}
