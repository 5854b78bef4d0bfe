// What one level of tree.cl does, with a work-group for each launch and no queue.
kernel void tree_level(global int *counts) {
    uint place = get_group_id(0);
    if (get_local_id(0) == 0)
        atomic_inc(&counts[place % 1024u]);
}
