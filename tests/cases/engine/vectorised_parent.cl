// Intel's vectoriser misread private arrays that reached ndrange_2D, when the portable engine ran on its runtime.
// run: --global 64 --local 64 --arg out=1:zeros --arg side=16 --print out
// expect: buffers.out = [256]
// native: --engine portable --global 64 --local 64 --arg out=1:zeros --arg side=16 --print out
// expect: engine = "portable"
// expect: buffers.out = [256]
kernel void root(global int *out, int side) {
    if (get_local_id(0) != 0)
        return;
    queue_t queue = get_default_queue();
    size_t square[2] = {side, side}, rows[2] = {16, 8}, strip[2] = {64, 4}, line[2] = {64, 1};
    if (side <= 8)
        enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_2D(square, rows), ^{ atomic_dec(out); });
    else
        enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_2D(strip, line), ^{ atomic_inc(out); });
}
