// A kernel with local variables can be a block's whole work. Each group has its own.
// both: --global 1 --arg out=8:iota --print out
// expect: buffers.out = [3, 2, 1, 0, 7, 6, 5, 4]
kernel void mirror(global int *out) {
    local int cells[4];
    cells[get_local_id(0)] = out[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = cells[3 - get_local_id(0)];
}

kernel void root(global int *out) {
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(8, 4), ^{ mirror(out); });
}
