// A marker completes when its events have, also when one of them is another marker's.
// both: --global 1 --arg out=5:fill=9 --print out
// expect: buffers.out = [3, 4, 12, 0, 0]
kernel void root(global int *out) {
    clk_event_t first, joined[2], all;
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 0, NULL, &first,
                   ^{ out[0] = 3; });
    out[3] = enqueue_marker(get_default_queue(), 1, &first, &joined[0]);
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 0, NULL, &joined[1], ^{
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ out[1] = 4; });
    });
    out[4] = enqueue_marker(get_default_queue(), 2, joined, &all);
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 1, &all, NULL,
                   ^{ out[2] = out[0] * out[1]; });
    release_event(first);
    release_event(joined[0]);
    release_event(joined[1]);
    release_event(all);
}
