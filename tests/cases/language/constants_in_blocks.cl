// Clang leaves an integer constant out of a block's captures. Other constants are captured as usual.
// run: --global 1 --arg out=4:zeros --print out
// expect: buffers.out = [11, 5, 3, 20]
// compare: --global 1 --arg out=4:zeros
kernel void root(global int *out) {
    const int ten = 10, flags = CLK_ENQUEUE_FLAGS_WAIT_KERNEL, late = out[0] + 3;
    const float ratio = 2.5f;
    const size_t one = 1;
    (void)enqueue_kernel(get_default_queue(), flags, ndrange_1D(one), ^{
        int cells[ten] = {ten + 1};
        out[0] = cells[0];
        out[1] = 2 * ratio;
        out[2] = late;
        (void)enqueue_kernel(get_default_queue(), flags, ndrange_1D(one), ^{ out[3] = 2 * (ten); });
    });
}
