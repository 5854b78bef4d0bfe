// The two times run from a command's start to its end, and to the completion of its descendants.
// both: --global 1 --arg times=2:zeros --arg work=1:zeros --arg out=2:zeros --print out --queue-properties on-device,on-device-default,out-of-order,profiling
// expect: buffers.out = [1, 1]
void toil(global volatile int *work) {
    for (int turn = 0; turn < 100000; ++turn)
        ++*work;
}

kernel void root(global ulong *times, global int *work, global int *out) {
    clk_event_t done;
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 0, NULL, &done, ^{
        toil(work);
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ toil(work); });
    });
    capture_event_profiling_info(done, CLK_PROFILING_COMMAND_EXEC_TIME, times);
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 1, &done, NULL, ^{
        out[0] = times[0] > 0;
        out[1] = times[1] > times[0];
    });
    release_event(done);
}
