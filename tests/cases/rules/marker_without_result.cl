// A marker with nowhere to put its event does nothing.
// both: --global 1 --arg out=2:fill=9 --print out
// expect: buffers.out = [1, 0]
kernel void root(global int *out) {
    clk_event_t done, *nowhere = NULL;
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 0, NULL, &done, ^{ out[0] = 1; });
    out[1] = enqueue_marker(get_default_queue(), 1, &done, nowhere);
    release_event(done);
}
