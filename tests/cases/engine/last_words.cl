// The trace and the output survive a crash and a time-out, also those of the generation that never ended.
// run: --global 1 --arg out=1:zeros --arg far=1
// expect: outcome = "crashed"
// expect: output = "root\nchild\n"
// expect: enqueues.accepted = 1
// finding: driver-crash
// run: --global 1 --arg out=1:zeros --arg far=0 --timeout 2
// expect: output = "root\nchild\n"
// expect: generations = 2
// finding: timeout
kernel void root(volatile global int *out, long far) {
    printf("root\n");
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{
        printf("child\n");
        while (out[far << 46] == 0) {}
    });
}
