// Short last groups give eight shapes in three dimensions. Each cell counts the work-items in groups of one shape.
// both: --global 1 --arg shapes=8:zeros --arg full=1:zeros --print shapes --print full
// expect: buffers.shapes = [48, 12, 16, 4, 24, 6, 8, 2]
// expect: buffers.full = [120]
kernel void root(global int *shapes, global int *full) {
    const size_t size[3] = {5, 4, 6}, group[3] = {2, 3, 4};
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_3D(size, group), ^{
        atomic_inc(shapes + (get_local_size(0) == 1) + 2 * (get_local_size(1) == 1) + 4 * (get_local_size(2) == 2));
        if (get_enqueued_local_size(0) == 2 && get_enqueued_local_size(1) == 3 && get_enqueued_local_size(2) == 4)
            atomic_inc(full);
    });
}
