// Whatever local size is picked, each work-item runs once and its ids agree with each other.
// both: --global 1 --arg out=2:zeros --print out
// expect: buffers.out = [1009, 508536]
kernel void root(global int *out) {
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1009), ^{
        atomic_add(out, get_group_id(0) * get_enqueued_local_size(0) + get_local_id(0) == get_global_id(0));
        atomic_add(out + 1, get_global_id(0));
    });
}
