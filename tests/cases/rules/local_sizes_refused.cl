// Local memory of no bytes is an invalid size, and more than the device has is a lack of resources.
// run: --global 1 --arg out=2:zeros --arg bytes=0 --print out --build-options=-g
// expect: buffers.out = [-51, 0]
// finding: invalid-local-size 11
// run: --global 1 --arg out=2:zeros --arg bytes=2000000000 --print out --build-options=-g
// expect: buffers.out = [-5, 0]
// finding: local-memory-too-large 11
// run: --global 1 --arg out=2:zeros --arg bytes=1 --print out
// expect: buffers.out = [0, 1]
kernel void root(global int *out, uint bytes) {
    out[0] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1),
                            ^(local void *a, local void *b) { out[1] = 1; }, 8u, bytes);
}
