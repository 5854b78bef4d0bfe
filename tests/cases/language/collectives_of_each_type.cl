// Work-group functions on wide and floating types, in a 2-D child and inside a loop.
// run: --global 1 --arg out=8:zeros --print out
// expect: buffers.out = [15, 5, 3, 1, 1, 4, 1, 90]
// compare: --global 1 --arg out=8:zeros
kernel void root(global int *out) {
    const size_t size[2] = {3, 2};
    (void)enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_2D(size, size), ^{
        int i = get_local_linear_id();
        long wide = work_group_reduce_add((long)i << 32);
        float highest = work_group_reduce_max((float)i);
        uint before = work_group_scan_exclusive_max((uint)i);
        float lowest = work_group_scan_exclusive_min((float)i);
        ulong running = work_group_scan_inclusive_min((ulong)(5 - i));
        int fourth = work_group_broadcast(i, 1, 1);
        int all = work_group_all(i < 6) != 0;
        int total = 0;
        for (int round = 1; round <= 3; ++round)
            total += work_group_reduce_add(i * round);
        if (i == 0)
            out[3] = isinf(lowest);
        if (i == 4) {
            out[0] = wide >> 32;
            out[1] = highest;
            out[2] = before;
            out[4] = running;
            out[5] = fourth;
            out[6] = all;
            out[7] = total;
        }
    });
}
