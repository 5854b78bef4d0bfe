// An OpenCL 1.2 driver refuses the queue, and then the source.
// run: --global 1 --arg out=1:zeros --profile nvidia-390
// expect: hostError.code = -35
// finding: device-queues-unsupported
// run: --global 1 --arg out=1:zeros --profile nvidia-390 --no-device-queue
// expect: hostError.code = -11
// finding: needs-opencl-c-2 9
kernel void root(global int *out) {
    *out = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{});
}
