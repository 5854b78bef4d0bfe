// Every work-group of every child has local memory of its own.
// both: --global 3 --arg out=6:zeros --print out
// expect: buffers.out = [6, 22, 406, 422, 806, 822]
// expect: enqueues.accepted = 3
kernel void root(global int *out) {
    int child = get_global_id(0);
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(8, 4), ^(local void *memory) {
        local int *cells = memory;
        cells[get_local_id(0)] = 100 * child + get_global_id(0);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) == 3)
            out[2 * child + get_group_id(0)] = cells[0] + cells[1] + cells[2] + cells[3];
    }, 16u);
}
