// Under -cl-uniform-work-group-size, a child's local size must divide its global size.
// both: --global 1 --arg out=2:zeros --print out
// expect: buffers.out = [0, 5]
// native: --global 1 --arg out=2:zeros --print out --build-options=-cl-uniform-work-group-size
// expect: buffers.out = [-101, 0]
// finding: enqueue-refused 14
// run: --global 1 --arg out=2:zeros --print out --build-options=-cl-uniform-work-group-size
// expect: buffers.out = [-101, 0]
// finding: invalid-range 14
// run: --global 1 --arg out=2:zeros --print out "--build-options=-g -cl-uniform-work-group-size"
// expect: buffers.out = [-160, 0]
// finding: invalid-range 14
kernel void root(global int *out) {
    out[0] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(5, 2),
                            ^{ atomic_inc(out + 1); });
}
