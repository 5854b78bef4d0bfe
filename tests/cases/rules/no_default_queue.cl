// Without a default queue, get_default_queue gives an invalid one, and the kernel is told so.
// both: --global 1 --arg out=2:zeros --print out --no-device-queue
// expect: buffers.out = [-101, 0]
// expect: enqueues.refused = 1
// finding: no-default-queue 10
// both: --global 1 --arg out=2:zeros --print out --queue-properties on-device,out-of-order
// expect: buffers.out = [-101, 0]
// finding: no-default-queue 10
kernel void root(global int *out) {
    out[0] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ out[1] = 1; });
}
