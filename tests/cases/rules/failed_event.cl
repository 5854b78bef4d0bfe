// A child that waits for a failed event does not run, nor does one that waits for that child. Others do.
// run: --global 1 --arg out=3:zeros --print out
// expect: buffers.out = [0, 0, 1]
// finding: event-failed
kernel void root(global int *out) {
    clk_event_t gate = create_user_event(), skipped;
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 1, &gate, &skipped,
                   ^{ out[0] = 1; });
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 1, &skipped, NULL,
                   ^{ out[1] = 1; });
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ out[2] = 1; });
    set_user_event_status(gate, -7);
    release_event(gate);
    release_event(skipped);
}
