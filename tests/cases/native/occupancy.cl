// Launches that wait for a closed gate are certainly in the queue, so the lower bound reaches their number.
// both: --global 1
// expect: queue.peakSlots = 50
kernel void root() {
    clk_event_t gate = create_user_event();
    for (int turn = 0; turn < 50; ++turn)
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 1, &gate, NULL, ^{});
    set_user_event_status(gate, CL_COMPLETE);
    release_event(gate);
}
