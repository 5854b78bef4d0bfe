// Each work-item of the root starts a chain of `links` launches.
void link(global int *count, int links) {
    if (links > 0)
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{
            ++*count;
            link(count, links - 1);
        });
}

kernel void chains(global int *counts, int links) { link(counts + get_global_id(0), links); }
