// 16 KB hold 128 commands. The next enqueue and the next marker find no room.
// run: --global 1 --arg out=3:zeros --print out --queue-size 16K --build-options=-g
// expect: buffers.out = [128, -161, -161]
// finding: queue-full-fan-out
// run: --global 1 --arg out=3:zeros --print out --queue-size 16K
// expect: buffers.out = [128, -101, -101]
// finding: queue-full-fan-out
kernel void root(global int *out) {
    for (int turn = 0; turn < 129; ++turn)
        out[1] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1),
                                ^{ atomic_inc(out); });
    clk_event_t gate = create_user_event(), joined;
    out[2] = enqueue_marker(get_default_queue(), 1, &gate, &joined);
    set_user_event_status(gate, CL_COMPLETE);
    release_event(gate);
}
