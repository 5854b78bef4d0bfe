// A struct is copied whole, with the arrays inside it.
// both: --global 1 --arg out=4:zeros --print out
// expect: buffers.out = [1, 2, 3, 65]
typedef struct {
    char tag;
    long cells[3];
} Row;

kernel void root(global int *out) {
    Row row = {'A', {1, 2, 3}};
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(3),
                   ^{ out[get_global_id(0)] = row.cells[get_global_id(0)]; });
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ out[3] = row.tag; });
    row.cells[1] = 99;
    row.tag = 'B';
}
