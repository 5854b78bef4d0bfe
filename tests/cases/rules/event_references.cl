// An event arrives retained once. With one more reference, it outlives its command and its creator.
// Not native: Intel's runtime never starts a launch that waits for an event which is already complete.
// run: --global 1 --arg out=3:zeros --print out
// expect: buffers.out = [1, 1, 2]
// absent: events-leaked
kernel void root(global int *out) {
    clk_event_t done;
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 0, NULL, &done, ^{ out[0] = 1; });
    retain_event(done);
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 1, &done, NULL, ^{
        clk_event_t kept = done;
        out[1] = is_valid_event(kept);
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 1, &kept, NULL,
                       ^{ out[2] = out[0] + 1; });
        release_event(kept);
    });
    release_event(done);
}
