// A user event starts incomplete, and holds its waiter back until a grandchild sets it.
// both: --global 1 --arg out=3:zeros --print out
// expect: buffers.out = [5, 50, 1]
kernel void root(global int *out) {
    clk_event_t gate = create_user_event();
    out[2] = is_valid_event(gate);
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 1, &gate, NULL,
                   ^{ out[1] = 10 * out[0]; });
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{
            out[0] = 5;
            set_user_event_status(gate, CL_COMPLETE);
            release_event(gate);
        });
    });
}
