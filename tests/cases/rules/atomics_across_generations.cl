// A parent and its children can share an atomic object while they all run.
// both: --global 16 --arg total=1:zeros --print total
// expect: buffers.total = [1616]
kernel void root(global atomic_int *total) {
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(50),
                   ^{ atomic_fetch_add_explicit(total, 2, memory_order_acq_rel, memory_scope_device); });
    atomic_fetch_add(total, 1);
}
