// Each repeated run starts from the same buffers, and a set-up launch's refusals are not lost.
// run: --kernel root --global 1 --before spread:2 --arg out=1:zeros --repeat 3 --print out
// expect: buffers.out = [20]
// expect: enqueues.accepted = 0
// expect: generations = 1
// run: --kernel root --global 1 --before spread:130 --queue-size 16384 --arg out=1:zeros --print out
// expect: buffers.out = [1280]
// expect: outcome = "enqueue-refused"
// expect: enqueues.refused = 2
// finding: queue-full-fan-out
kernel void spread(global int *out) {
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ atomic_inc(out); });
}

kernel void root(global int *out) { *out *= 10; }
