// The product of two square matrices, in tiles. It enqueues nothing.
#define TILE 16

kernel void multiply(global const uint *a, global const uint *b, global uint *product, int side) {
    local uint left[TILE][TILE], right[TILE][TILE];
    int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
    uint sum = 0;
    for (int start = 0; start < side; start += TILE) {
        left[y][x] = a[row * side + start + x];
        right[y][x] = b[(start + y) * side + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; ++k)
            sum += left[y][k] * right[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    product[row * side + column] = sum;
}

// The same with no local memory and no barrier.
kernel void multiply_directly(global const uint *a, global const uint *b, global uint *product, int side) {
    int column = get_global_id(0), row = get_global_id(1);
    uint sum = 0;
    for (int k = 0; k < side; ++k)
        sum += a[row * side + k] * b[k * side + column];
    product[row * side + column] = sum;
}
