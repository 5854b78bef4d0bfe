// Functions may start each other through the queue, but may not call each other.
// both: --kernel even --global 1 --arg out=2:zeros --arg left=9 --print out
// expect: buffers.out = [5, 5]
// expect: generations = 10
// both: --kernel even --build-options=-DCALL
// expect: outcome = "build-failed"
// finding: recursion
kernel void even(global int *out, int left);

#ifdef CALL
#define START(call) call
#else
#define START(call) enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ call; })
#endif

void odd(global int *out, int left) {
    ++out[1];
    if (left > 0)
        START(even(out, left - 1));
}

kernel void even(global int *out, int left) {
    ++out[0];
    if (left > 0)
        START(odd(out, left - 1));
}
