// Misuse that is undefined on a driver is ignored here, and reported.
// run: --global 1 --arg out=2:zeros --arg misuse=0
// expect: outcome = "ok"
// finding: invalid-event
// run: --global 1 --arg out=2:zeros --arg misuse=1 --print out
// expect: buffers.out = [1024, 0]
// finding: user-events-exhausted
// run: --global 1 --arg out=2:zeros --arg misuse=2
// expect: outcome = "memory-error"
// finding: out-of-bounds
kernel void root(global long *out, int misuse) {
    clk_event_t event;
    if (misuse == 0) {
        event = create_user_event();
        release_event(event);
        release_event(event);
    } else if (misuse == 1) {
        while (is_valid_event(create_user_event()))
            ++out[0];
    } else {
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 0, NULL, &event, ^{});
        capture_event_profiling_info(event, CLK_PROFILING_COMMAND_EXEC_TIME, out + 1);
        release_event(event);
    }
}
