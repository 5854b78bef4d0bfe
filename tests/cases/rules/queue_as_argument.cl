// A queue that is not the default one works as an argument, and can be captured.
// both: --global 1 --arg out=1:zeros --print out --queue-properties on-device,out-of-order
// expect: buffers.out = [2]
// expect: generations = 3
kernel void root(queue_t queue, global int *out) {
    enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{
        out[0] = 1;
        enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ ++out[0]; });
    });
}
