// What an inner literal captures, the outer ones carry for it.
// both: --global 1 --arg out=2:zeros --print out
// expect: buffers.out = [321, 15]
// expect: generations = 4
kernel void root(global int *out) {
    int units = 1;
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{
        int tens = 20;
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{
            int hundreds = 300;
            enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1),
                           ^{ out[0] = hundreds + tens + units; });
        });
    });
    int (^outer)(int) = ^(int x) {
        int (^inner)(int) = ^(int y) { return x * y + units; };
        return inner(2);
    };
    out[1] = outer(7);
}
