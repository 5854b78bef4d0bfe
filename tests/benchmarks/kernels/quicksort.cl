// A work-group partitions a range from one buffer into the other. A short range is finished by counting ranks.
#define GROUP 256
#define SHORT_RANGE 128

void place_by_rank(global int *sorted, global const int *keys, int begin, int end) {
    int mine = begin + get_global_id(0), key = keys[mine], rank = begin;
    for (int i = begin; i < end; ++i)
        rank += keys[i] < key || (keys[i] == key && i < mine);
    sorted[rank] = key;
}

kernel void partition(global int *sorted, global int *keys, global int *spare, int begin, int end) {
    int item = get_local_id(0), pivot = keys[begin + (end - begin) / 2], below = 0, above = 0;
    for (int i = begin + item; i < end; i += GROUP) {
        below += keys[i] < pivot;
        above += keys[i] > pivot;
    }
    int left_end = begin + work_group_reduce_add(below), right_begin = end - work_group_reduce_add(above);
    int left = begin + work_group_scan_exclusive_add(below), right = right_begin + work_group_scan_exclusive_add(above);
    for (int i = begin + item; i < end; i += GROUP) {
        int key = keys[i];
        if (key < pivot)
            spare[left++] = key;
        else if (key > pivot)
            spare[right++] = key;
    }
    for (int i = left_end + item; i < right_begin; i += GROUP)
        sorted[i] = pivot;

    int from = item == 0 ? begin : right_begin, to = item == 0 ? left_end : end;
    if (item > 1 || from == to)
        return;
    if (to - from <= SHORT_RANGE)
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(to - from),
                       ^{ place_by_rank(sorted, spare, from, to); });
    else
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(GROUP, GROUP),
                       ^{ partition(sorted, spare, keys, from, to); });
}
