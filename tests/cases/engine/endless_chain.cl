// A chain that the device drains by itself still meets the time limit.
// run: --global 1 --timeout 2
// expect: outcome = "timed-out"
// expect: queue.peakSlots = 2
// finding: timeout
kernel void again(void) {
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ again(); });
}
