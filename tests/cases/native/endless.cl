// What was printed before a time-out is kept.
// native: --global 1 --timeout 1
// expect: output = "parent\n"
// finding: timeout
kernel void root(global volatile int *flag) {
    printf("parent\n");
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{
        while (*flag != -1) {
        }
    });
}
