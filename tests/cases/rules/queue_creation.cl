// Valid properties make queues. A device queue takes no command from the host.
// both: --global 1 --arg out=1:zeros --print out --host-queue-properties out-of-order,profiling --queue-size 16K
// expect: buffers.out = [1]
// expect: queue.bytes = 16384
// both: --global 1 --arg out=1:zeros --print out --contexts 2 --host-queues 3 --queue-size 256K
// expect: buffers.out = [1]
// expect: hostQueuesCreated = 6
// both: --global 1 --arg out=1:zeros --print out --device-queue-first
// expect: buffers.out = [1]
// run: --global 1 --arg out=1:zeros --launch-on-device-queue
// expect: hostError.call = "clEnqueueNDRangeKernel"
// expect: hostError.code = -36
// finding: host-command-on-device-queue
// both: --global 1 --arg out=1:zeros --queue-properties on-device,on-device-default
// expect: hostError.call = "clCreateCommandQueueWithProperties"
// expect: hostError.code = -30
// finding: invalid-queue-properties
// both: --global 1 --arg out=1:zeros --queue-properties on-device-default,out-of-order
// expect: hostError.code = -30
// finding: invalid-queue-properties
// both: --global 1 --arg out=1:zeros --queue-properties out-of-order --queue-size 16K
// expect: hostError.code = -30
// finding: invalid-queue-properties
kernel void root(global int *out) {
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ out[0] = 1; });
}
