// A launch that waits for a failed event never runs, and the counters notice.
// native: --global 1 --arg out=1:zeros --print out
// expect: buffers.out = [0]
// finding: launch-never-ran
kernel void root(global int *out) {
    clk_event_t gate = create_user_event();
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 1, &gate, NULL, ^{ *out = 1; });
    set_user_event_status(gate, -1);
    release_event(gate);
}
