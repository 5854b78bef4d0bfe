// Each parameter of an enqueued block is `local void *`, and has one size.
// run: --build-options=-DCASE=1
// expect: outcome = "build-failed"
// finding: compile-error 11
// run: --build-options=-DCASE=2
// finding: compile-error 13
// run: --build-options=-DCASE=3
// finding: compile-error 17
kernel void root(global int *out) {
#if CASE == 1
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^(int count) {}, 4u);
#elif CASE == 2
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1),
                   ^(local void *a, local void *b) {}, 4u);
#else
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1),
                   ^(global void *memory) {}, 4u);
#endif
}
