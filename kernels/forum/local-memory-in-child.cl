// The child's work-items count themselves in local memory.
kernel void count(global int *out) {
    local int total;
    if (get_local_id(0) != 0)
        total = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&total, 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        *out = total;
}

kernel void parent(global int *out) {
    if (enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL,
                       ndrange_1D(1, 1),
                       ^{ count(out); }) != CLK_SUCCESS)
        printf("The child was refused.\n");
}
