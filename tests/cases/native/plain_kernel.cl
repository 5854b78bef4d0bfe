// On a device without device queues, the native engine runs plain kernels on real host queues, and refuses the rest.
// run: --engine native --device portable --global 4 --arg out=4:iota --print out --contexts 2 --host-queues 3
// expect: buffers.out = [0, 2, 4, 6]
// expect: hostQueuesCreated = 6
// run: --engine native --device portable --build-options=-DENQUEUES
// finding: native-enqueue-unsupported 12
// run: --engine native --device portable --global 5 --arg out=4:iota
// finding: out-of-bounds
kernel void root(global int *out) {
    out[get_global_id(0)] *= 2;
#ifdef ENQUEUES
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{});
#endif
}
