// Chains side by side, whose links now and then do each thing that ends a drain on the device.
#define NOW CLK_ENQUEUE_FLAGS_WAIT_KERNEL

void add_leaves(global uint *sums, int left, int burst) {
    queue_t queue = get_default_queue();
    if (left % 7 == 0)
        enqueue_kernel(queue, NOW, ndrange_1D(left % 5, 2), ^{ atomic_add(sums, left * get_local_size(0)); });
    if (left % 37 == 0)
        enqueue_kernel(queue, NOW, ndrange_1D(7, 4), ^{ atomic_add(sums + 1, work_group_reduce_add(left)); });
    size_t box[2] = {3, 2};
    if (left % 43 == 0)
        enqueue_kernel(queue, NOW, ndrange_2D(box), ^{ atomic_add(sums + 2, left * get_global_id(1)); });
    for (int i = 0; left % 53 == 0 && i < burst; ++i)
        sums[3] += enqueue_kernel(queue, NOW, ndrange_1D(3), ^{ atomic_add(sums + 4, i); });
}

void link(global uint *sums, int left, int burst, bool prints) {
    if (get_global_id(0) != get_global_size(0) - 1)
        return;
    sums[5] = sums[5] * 31 + left + get_global_size(0);
    if (prints && left % 41 == 0)
        printf("%d ", left);

    queue_t queue = get_default_queue();
    void (^next)(void) = ^{ link(sums, left - 1, burst, prints); };
    clk_event_t done;
    if (left % 97 == 1 && enqueue_kernel(queue, NOW, ndrange_1D(1), 0, NULL, &done, ^{ sums[6] = left; }) == 0) {
        sums[7] += enqueue_kernel(queue, NOW, ndrange_1D(2), 1, &done, NULL, next);
        release_event(done);
    } else if (left > 0) {
        sums[7] += enqueue_kernel(queue, NOW, ndrange_1D(1 + left % 40), next);
    }
    add_leaves(sums, left, burst);
}

// With no links, each work-item starts one 2-D child.
kernel void chains(global uint *sums, int links, int burst) {
    int lane = get_global_id(0);
    size_t box[2] = {2, 1};
    if (links == 0)
        enqueue_kernel(get_default_queue(), NOW, ndrange_2D(box), ^{ atomic_inc(sums + lane % 8); });
    else
        enqueue_kernel(get_default_queue(), NOW, ndrange_1D(1),
                       ^{ link(sums + 8 * lane, links / (lane + 1), burst, lane == 0); });
}
