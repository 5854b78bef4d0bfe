// A size above the device's maximum is invalid, and so is a device queue on a device that has none.
// run: --global 1 --arg out=1:zeros --queue-size 268435457
// expect: hostError.code = -30
// finding: queue-size-above-maximum
// run: --global 1 --arg out=1:zeros --profile nvidia-390
// expect: hostError.code = -35
// finding: device-queues-unsupported
// run: --global 1 --arg out=1:zeros --print out
// expect: queue.bytes = 262144
// expect: buffers.out = [1]
kernel void root(global int *out) {
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ out[0] = 1; });
}
