// On a CPU device, near misses show in the pattern around a buffer, and far ones in its guard pages.
// run: --global 1 --arg out=16:zeros --arg at=15 --arg reads=0
// run: --global 1 --arg out=16:zeros --arg at=16 --arg reads=0
// expect: outcome = "memory-error"
// finding: out-of-bounds
// run: --global 1 --arg out=16:zeros --arg at=-1 --arg reads=0
// finding: out-of-bounds
// run: --global 1 --arg out=16:zeros --arg at=5000000 --arg reads=0
// expect: outcome = "memory-error"
// finding: out-of-bounds
// run: --global 1 --arg out=16:zeros --arg at=-5000000 --arg reads=1
// finding: out-of-bounds
kernel void root(global int *out, int at, int reads) {
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{
        if (reads)
            out[0] = out[at];
        else
            out[at] = 1;
    });
}
