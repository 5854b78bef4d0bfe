// A child starts only when every event of its list is complete, and releasing them at once is safe.
// both: --global 1 --arg out=4:zeros --print out
// expect: buffers.out = [1, 2, 4, 7]
kernel void root(global int *out) {
    clk_event_t parts[3];
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 0, NULL, &parts[0],
                   ^{ out[0] = 1; });
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 1, &parts[0], &parts[1],
                   ^{ out[1] = 2 * out[0]; });
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 1, &parts[1], &parts[2],
                   ^{ out[2] = 2 * out[1]; });
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 3, parts, NULL,
                   ^{ out[3] = out[0] + out[1] + out[2]; });
    for (int at = 0; at < 3; ++at)
        release_event(parts[at]);
}
