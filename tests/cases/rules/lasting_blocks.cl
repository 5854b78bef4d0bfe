// A literal can initialise a program-scope or static block, and any block may call a program-scope one.
// both: --global 1 --arg out=3:zeros --print out
// expect: buffers.out = [9, -4, 25]
int (^const square)(int) = ^(int x) { return x * x; };

kernel void root(global int *out) {
    static int (^const negate)(int) = ^(int x) { return -x; };
    out[0] = square(3);
    out[1] = negate(4);
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ out[2] = square(5); });
}
