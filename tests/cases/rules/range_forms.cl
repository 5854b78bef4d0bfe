// Each ndrange function takes (global), (global, local) or (offset, global, local). A row holds the dimensions, then
// the last dimension's offset, global size and, where it was given, local size.
// both: --global 1 --arg out=36:zeros --print out
// expect: buffers.out = [1,0,6,0, 1,0,6,3, 1,7,6,3, 2,0,4,0, 2,0,4,2, 2,8,4,2, 3,0,10,0, 3,0,10,5, 3,9,10,5]
void describe(global int *row, ndrange_t range, bool hasLocal) {
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, range, ^{
        uint last = get_work_dim() - 1;
        if (get_global_linear_id() == 0)
            vstore4((int4)(last + 1, get_global_offset(last), get_global_size(last), hasLocal * get_local_size(last)), 0, row);
    });
}

kernel void root(global int *out) {
    const size_t offset2[2] = {7, 8}, global2[2] = {6, 4}, local2[2] = {3, 2};
    const size_t offset3[3] = {7, 8, 9}, global3[3] = {6, 4, 10}, local3[3] = {3, 2, 5};
    describe(out, ndrange_1D(6), false);
    describe(out + 4, ndrange_1D(6, 3), true);
    describe(out + 8, ndrange_1D(7, 6, 3), true);
    describe(out + 12, ndrange_2D(global2), false);
    describe(out + 16, ndrange_2D(global2, local2), true);
    describe(out + 20, ndrange_2D(offset2, global2, local2), true);
    describe(out + 24, ndrange_3D(global3), false);
    describe(out + 28, ndrange_3D(global3, local3), true);
    describe(out + 32, ndrange_3D(offset3, global3, local3), true);
}
