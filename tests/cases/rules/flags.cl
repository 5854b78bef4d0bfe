// WAIT_KERNEL sees the stores of the whole parent, WAIT_WORK_GROUP those of the enqueuing group, and NO_WAIT runs.
// both: --global 32 --local 8 --arg marks=32:zeros --arg out=6:zeros --print out
// expect: buffers.out = [8, 8, 8, 8, 32, 1]
int count(global const int *marks, int length) {
    int total = 0;
    for (int at = 0; at < length; ++at)
        total += marks[at];
    return total;
}

kernel void root(global int *marks, global int *out) {
    queue_t queue = get_default_queue();
    int group = get_group_id(0);
    if (get_local_id(0) == 0)
        enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP, ndrange_1D(1),
                       ^{ out[group] = count(marks + 8 * group, 8); });
    if (get_global_id(0) == 0) {
        enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ out[4] = count(marks, 32); });
        enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{ out[5] = 1; });
    }
    marks[get_global_id(0)] = 1;
}
