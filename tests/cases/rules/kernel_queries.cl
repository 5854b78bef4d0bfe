// A block runs with the largest group that is reported for it, and with one that is no multiple of the hint.
// both: --global 1 --arg out=3:zeros --arg ran=2:zeros --print out
// expect: buffers.out = [1, 1, 1]
kernel void root(global int *out, global int *ran) {
    void (^plain)(void) = ^{ atomic_inc(ran); };
    void (^withMemory)(local void *) = ^(local void *memory) { atomic_inc(ran + 1); };
    uint largest = get_kernel_work_group_size(plain);
    uint odd = get_kernel_preferred_work_group_size_multiple(withMemory) + 1;
    clk_event_t done[2];
    out[2] = get_kernel_work_group_size(withMemory) >= odd && odd > 1;
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(largest, largest), 0, NULL, &done[0], plain);
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(odd, odd), 0, NULL, &done[1], withMemory, 4u);
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 2, done, NULL, ^{
        out[0] = largest > 0 && ran[0] == largest;
        out[1] = ran[1] == odd;
    });
    release_event(done[0]);
    release_event(done[1]);
}
