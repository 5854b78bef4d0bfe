// With -g, an enqueue and a marker on the null queue say what is wrong.
// run: --global 1 --arg out=2:zeros --print out --build-options=-g
// expect: buffers.out = [-102, -102]
// finding: invalid-queue
kernel void root(global int *out) {
    queue_t none = CLK_NULL_QUEUE;
    clk_event_t gate = create_user_event(), joined;
    out[0] = enqueue_kernel(none, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{});
    out[1] = enqueue_marker(none, 1, &gate, &joined);
    set_user_event_status(gate, CL_COMPLETE);
    release_event(gate);
}
