// User events and enqueues' events share the limit of 1,024. An enqueue that asks for none still succeeds.
// run: --global 1 --arg out=3:zeros --arg held=1023 --print out --build-options=-g
// expect: buffers.out = [0, -100, 0]
// finding: events-exhausted 12
// run: --global 1 --arg out=3:zeros --arg held=1022 --print out --build-options=-g
// expect: buffers.out = [0, 0, 0]
kernel void root(global int *out, int held) {
    clk_event_t first, second;
    for (int turn = 0; turn < held; ++turn)
        set_user_event_status(create_user_event(), CL_COMPLETE);
    out[0] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 0, NULL, &first, ^{});
    out[1] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 0, NULL, &second,
                            ^{});
    out[2] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{});
}
