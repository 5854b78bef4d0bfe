// No slot comes free while the parent runs.
// run: --global 1 --arg out=1:zeros --queue-size 128 --timeout 1
// expect: outcome = "timed-out"
// finding: retry-on-full-queue
kernel void root(global int *out) {
    for (int child = 0; child < 2; ++child)
        while (enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ atomic_inc(out); }) != CLK_SUCCESS) {}
}
