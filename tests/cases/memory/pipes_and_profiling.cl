// The host writes to pipes and to profiled buffers between generations. That must not look like unset memory.
// run: --kernel root --before fill:2 --global 1 --arg out=3:zeros --arg times=4:fill=5 --check-memory --print out
// expect: buffers.out = [1, 5, 1]
// absent: uninitialised-value
kernel void fill(write_only pipe int numbers) {
    int number = get_global_id(0);
    write_pipe(numbers, &number);
}

kernel void root(read_only pipe int numbers, global int *out, global ulong *times) {
    local atomic_int count;
    atomic_init(&count, 1);
    out[2] = atomic_load(&count);
    for (int number; read_pipe(numbers, &number) == 0;)
        out[0] += number;
    clk_event_t first;
    (void)enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 0, NULL, &first, ^{});
    capture_event_profiling_info(first, CLK_PROFILING_COMMAND_EXEC_TIME, times);
    (void)enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 1, &first, NULL,
                         ^{ out[1] = times[3]; });
    release_event(first);
}
