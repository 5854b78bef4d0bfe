// The size that a finding names is enough, and the step below it is not.
// run: --global 1 --arg out=1:zeros --arg left=1000 --profile amd-pal --queue-size 16K
// finding: queue-full-held-by-descendants 15
// expect: queue.sufficientBytes = 131072
// run: --global 1 --arg out=1:zeros --arg left=1000 --profile amd-pal --queue-size 131072
// run: --global 1 --arg out=1:zeros --arg left=1000 --profile amd-pal --queue-size 126976
// finding: queue-full-held-by-descendants
// run: --global 300 --arg out=1:zeros --arg left=2 --queue-size 16K
// finding: queue-full-fan-out 15
// expect: queue.sufficientBytes = 76800
// run: --global 300 --arg out=1:zeros --arg left=2 --queue-size 76800
// run: --global 300 --arg out=1:zeros --arg left=2 --queue-size 76799
// finding: queue-full-fan-out
kernel void link(global int *out, int left) {
    if (left > 0 && enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ link(out, left - 1); }))
        atomic_inc(out);
}
