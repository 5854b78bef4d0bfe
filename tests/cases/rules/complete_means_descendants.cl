// An event, and the host's next command, wait for all of a launch's descendants, and see their stores.
// both: --kernel root --before prepare:1 --global 1 --arg out=3:zeros --print out
// expect: buffers.out = [10, 5, 10]
void descend(global int *out, int left) {
    ++out[0];
    if (left > 1)
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ descend(out, left - 1); });
}

kernel void prepare(global int *out) { descend(out, 5); }

kernel void root(global int *out) {
    clk_event_t done;
    out[1] = out[0];
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 0, NULL, &done,
                   ^{ descend(out, 5); });
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 1, &done, NULL,
                   ^{ out[2] = out[0]; });
    release_event(done);
}
