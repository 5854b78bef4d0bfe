// Mariani-Silver subdivision. A work-group walks a tile's border, and then has it filled, computed or split 4 × 4.
#pragma OPENCL FP_CONTRACT OFF

#define MAX_DWELL 512
#define SMALL_TILE 32
#define GROUP 64

int dwell_at(int side, int x, int y) {
    float step = 2.0f / side, cx = fma((float)x, step, -1.5f), cy = fma((float)y, step, -1.0f), zx = cx, zy = cy;
    int dwell = 0;
    for (; dwell < MAX_DWELL && fma(zx, zx, zy * zy) < 4.0f; ++dwell) {
        float next = fma(zx, zx, cx - zy * zy);
        zy = fma(2.0f * zx, zy, cy);
        zx = next;
    }
    return dwell;
}

kernel void subdivide(global ushort *image, int side, int left, int top, int tile) {
    int x = left + get_group_id(0) * tile, y = top + get_group_id(1) * tile;
    int least = MAX_DWELL, most = 0;
    for (int i = get_local_id(0); i < 4 * tile; i += GROUP) {
        int along = i >> 2, across = i & 1 ? tile - 1 : 0;
        int dwell = dwell_at(side, x + (i & 2 ? along : across), y + (i & 2 ? across : along));
        least = min(least, dwell);
        most = max(most, dwell);
    }
    least = work_group_reduce_min(least);
    most = work_group_reduce_max(most);
    if (get_local_id(0) != 0)
        return;

    queue_t queue = get_default_queue();
    size_t pixels[2] = {tile, tile}, rows[2] = {32, 8}, items[2] = {4 * GROUP, 4}, group[2] = {GROUP, 1};
    if (least == most)
        enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_2D(pixels, rows),
                       ^{ image[(y + get_global_id(1)) * side + x + get_global_id(0)] = least; });
    else if (tile <= SMALL_TILE)
        enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_2D(pixels, rows), ^{
            int column = x + get_global_id(0), row = y + get_global_id(1);
            image[row * side + column] = dwell_at(side, column, row);
        });
    else
        enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_2D(items, group),
                       ^{ subdivide(image, side, x, y, tile / 4); });
}
