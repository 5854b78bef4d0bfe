// An enqueued block may not use its parent's private or local memory, however it gets hold of it.
// run: --build-options=-DCASE=1
// finding: captured-pointer-not-global 27
// run: --build-options=-DCASE=2
// finding: captured-pointer-not-global 27
// run: --build-options=-DCASE=3
// finding: captured-pointer-not-global 27
// run: --build-options=-DCASE=4
// finding: captured-pointer-not-global 27
// both: --build-options=-DCASE=5 --global 1 --arg out=0,8 --print out
// expect: buffers.out = [8, 8]
// absent: captured-pointer-not-global
kernel void root(global int *out) {
    local int shared[4];
    int own = 1;
#if CASE == 1
    int source[2] = {1, 2};
#elif CASE == 2
    private int *source = &own;
#elif CASE == 3
    local int *source = shared;
#elif CASE == 4
    int *source = shared + 1;
#else
    int *source = out + 1;
#endif
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ out[0] = source[0]; });
}
