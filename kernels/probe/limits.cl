// Measures a real driver's limits. `reached` gets how far each kernel came, and then the code that stopped it.

kernel void fill(global int *reached, int cap) {
    while (reached[0] < cap && reached[1] == CLK_SUCCESS) {
        reached[1] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{});
        reached[0] += reached[1] == CLK_SUCCESS;
    }
}

kernel void chain(global int *reached, int cap) {
    if (reached[0] == cap)
        return;
    reached[1] =
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ chain(reached, cap); });
    reached[0] += reached[1] == CLK_SUCCESS;
}
