// A queue_t argument is the configured queue, a further one with a size of its own, or null.
// run: --global 1 --queue-size 1K --arg out=2:zeros --print out
// expect: buffers.out = [8, 0]
// finding: queue-full-fan-out
// run: --global 1 --queue-size 1K --arg other=new:2K --arg out=2:zeros --print out
// expect: buffers.out = [8, 8]
// run: --global 1 --arg other=null --arg out=2:zeros --print out
// expect: buffers.out = [8, 0]
// finding: invalid-queue
// native: --global 1 --arg other=new --arg out=2:zeros --print out
// expect: buffers.out = [8, 8]
kernel void both(queue_t other, global int *out) {
    for (int i = 0; i < 8; ++i)
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ atomic_inc(out); });
    for (int i = 0; i < 8; ++i)
        enqueue_kernel(other, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ atomic_inc(out + 1); });
}
