// A captured pointer that is global in one run and private in another is checked when it is captured.
// run: --global 1 --arg choose=0 --arg out=1:zeros --print out
// expect: buffers.out = [9]
// run: --global 1 --arg choose=1 --arg out=1:zeros
// finding: captured-pointer-not-global 11
kernel void root(global int *out, int choose) {
    int mine = 0;
    int *target = out;
    if (choose)
        target = &mine;
    (void)enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ *target = 9; });
}
