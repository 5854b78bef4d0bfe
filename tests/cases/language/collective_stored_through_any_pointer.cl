// Each work-item stores into another address space, and all must still meet in the one scan.
// both: --global 6 --local 6 --arg out=6:zeros --print out
// expect: buffers.out = [1, 3, 6, 10, 15, 21]
kernel void scan(global int *out) {
    local int shared[6];
    int me = get_local_id(0), mine;
    int *target = me % 3 == 0 ? (int *)&mine : me % 3 == 1 ? (int *)&shared[me] : (int *)&out[me];
    *target = work_group_scan_inclusive_add(me + 1);
    out[me] = *target;
}
