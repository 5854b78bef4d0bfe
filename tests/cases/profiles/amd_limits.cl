// AMD answers -101 to each of these with the queue nearly empty, even with -g. The findings tell them apart.
// run: --global 1 --arg codes=4:zeros --profile amd-rocm --build-options=-g --print codes
// expect: buffers.codes = [-101, -101, -101, -101]
// finding: child-group-too-large 18
// finding: capture-too-large 19
// finding: local-memory-too-large 20
// finding: wait-list-too-long 23
// absent: queue-full-fan-out
// run: --global 1 --arg codes=4:zeros --profile amd-legacy --print codes
// expect: buffers.codes = [-101, 0, -101, -101]
// finding: child-group-too-large
// absent: capture-too-large
#define QUEUE get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL
typedef struct { int cells[225]; } Large;

kernel void root(global int *codes) {
    Large large = {{0}};
    codes[0] = enqueue_kernel(QUEUE, ndrange_1D(257, 257), ^{});
    codes[1] = enqueue_kernel(QUEUE, ndrange_1D(1), ^{ codes[1] += large.cells[7]; });
    codes[2] = enqueue_kernel(QUEUE, ndrange_1D(1), ^(local void *memory) {}, 65540u);
    clk_event_t gate = create_user_event();
    clk_event_t list[9] = {gate, gate, gate, gate, gate, gate, gate, gate, gate};
    codes[3] = enqueue_kernel(QUEUE, ndrange_1D(1), 9, list, NULL, ^{});
    set_user_event_status(gate, CL_COMPLETE);
    release_event(gate);
}
