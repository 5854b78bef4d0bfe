// Counters give the totals, the generations and each site's share, also when the root is repeated.
// both: --global 2 --arg out=1:zeros --print out
// expect: buffers.out = [24]
// expect: enqueues.accepted = 18
// expect: sites.0.accepted = 12
// expect: sites.1.accepted = 6
// expect: generations = 3
// absent: launch-never-ran
// native: --global 2 --arg out=1:zeros --print out --repeat 2
// expect: buffers.out = [24]
// expect: enqueues.accepted = 18
void spread(global int *out) {
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(2), ^{ atomic_inc(out); });
}

kernel void root(global int *out) {
    for (int turn = 0; turn < 3; ++turn)
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(2), ^{ spread(out); });
}
