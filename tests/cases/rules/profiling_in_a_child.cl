// A child can capture its sibling's event, read its times once it is complete, and release it.
// both: --global 1 --arg times=2:zeros --arg out=2:zeros --print out --queue-properties on-device,on-device-default,out-of-order,profiling
// expect: buffers.out = [1000, 1]
// absent: events-leaked
kernel void root(global ulong *times, global int *out) {
    clk_event_t done;
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1000), 0, NULL, &done,
                   ^{ atomic_inc(out); });
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 1, &done, NULL, ^{
        capture_event_profiling_info(done, CLK_PROFILING_COMMAND_EXEC_TIME, times);
        release_event(done);
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1),
                       ^{ out[1] = times[0] > 0 && times[1] >= times[0]; });
    });
}
