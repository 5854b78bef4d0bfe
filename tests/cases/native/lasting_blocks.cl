// Blocks that cannot capture their generation are still counted exactly.
// native: --global 1 --arg out=1:zeros --print out
// expect: buffers.out = [3]
// expect: enqueues.accepted = 6
// absent: launch-never-ran
// finding: native-generation-approximate
global int *global target;

void (^const addLater)(void) = ^{
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ atomic_inc(target); });
};

kernel void root(global int *out) {
    target = out;
    static void (^const idle)(void) = ^{};
    void (^either)(void) = ^{ addLater(); };
    either();
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), either);
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), addLater);
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), idle);
}
