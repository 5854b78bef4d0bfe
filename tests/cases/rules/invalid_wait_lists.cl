// A list and its count must agree, and every event must be valid. A marker also needs at least one.
// run: --global 1 --arg out=6:zeros --print out --build-options=-g
// expect: buffers.out = [-57, -57, -57, -57, -57, 0]
// finding: invalid-wait-list
// run: --global 1 --arg out=6:zeros --print out
// expect: buffers.out = [-101, -101, -101, -101, -101, 0]
// finding: invalid-wait-list
kernel void root(global int *out) {
    clk_event_t valid = create_user_event(), invalid = CLK_NULL_EVENT, result, *none = NULL;
    void (^mark)(void) = ^{ out[5] = 1; };
    out[0] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 2, none, NULL, mark);
    out[1] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 0, &valid, NULL, mark);
    out[2] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 1, &invalid, NULL, mark);
    out[3] = enqueue_marker(get_default_queue(), 0, none, &result);
    out[4] = enqueue_marker(get_default_queue(), 1, &invalid, &result);
    set_user_event_status(valid, CL_COMPLETE);
    release_event(valid);
}
