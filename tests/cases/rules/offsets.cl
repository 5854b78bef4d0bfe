// Global ids start at the offset. Linear ids and group ids start at 0.
// both: --global 1 --arg ids=8:zeros --arg groups=8:zeros --print ids --print groups
// expect: buffers.ids = [1020, 1120, 1220, 1320, 1021, 1121, 1221, 1321]
// expect: buffers.groups = [0, 0, 10, 10, 1, 1, 11, 11]
kernel void root(global int *ids, global int *groups) {
    const size_t offset[2] = {10, 20}, size[2] = {4, 2}, group[2] = {2, 1};
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_2D(offset, size, group), ^{
        ids[get_global_linear_id()] = 100 * get_global_id(0) + get_global_id(1);
        groups[get_global_linear_id()] = 10 * get_group_id(0) + get_group_id(1);
    });
}
