// enqueue_kernel with and without events, and with and without local memory, returns CLK_SUCCESS.
// both: --global 1 --arg out=4:zeros --arg codes=4:fill=9 --print out --print codes
// expect: buffers.out = [1, 2, 6, 36]
// expect: buffers.codes = [0, 0, 0, 0]
// expect: enqueues.accepted = 4
kernel void root(global int *out, global int *codes) {
    queue_t queue = get_default_queue();
    kernel_enqueue_flags_t flags = CLK_ENQUEUE_FLAGS_WAIT_KERNEL;
    ndrange_t group = ndrange_1D(4, 4);
    clk_event_t done;
    codes[0] = enqueue_kernel(queue, flags, ndrange_1D(1), ^{ out[0] = 1; });
    codes[1] = enqueue_kernel(queue, flags, ndrange_1D(1), 0, NULL, &done, ^{ out[1] = 2; });
    codes[2] = enqueue_kernel(queue, flags, group, ^(local void *memory) {
        local int *cells = memory;
        cells[get_local_id(0)] = get_local_id(0);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) == 0)
            out[2] = cells[1] + cells[2] + cells[3];
    }, 16u);
    codes[3] = enqueue_kernel(queue, flags, group, 1, &done, NULL, ^(local void *first, local void *second) {
        local char *small = first;
        local long *large = second;
        small[get_local_id(0)] = get_local_id(0);
        large[get_local_id(0)] = 11 * get_local_id(0);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) == 0)
            out[3] = small[1] + large[3] + out[1];
    }, 4u, 32u);
    release_event(done);
}
