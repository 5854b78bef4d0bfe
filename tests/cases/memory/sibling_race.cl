// Two launches that nothing orders.
// run: --global 1 --arg out=3:zeros --check-memory
// finding: data-race
kernel void root(global int *out) {
    out[1] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ out[0] = 1; });
    out[2] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ out[0] = 2; });
}
