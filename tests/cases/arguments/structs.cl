// Struct arguments and buffers of structs, with padding, vectors and arrays inside.
// run: --global 1 --arg "by={tag=2,scale=0.5,shift={10,20},steps={1,2,3}}" --arg cells={1,8},{2,4} --print cells
// expect: buffers.cells = [{"tag": 3, "weight": 17}, {"tag": 4, "weight": 25}]
// compare: --global 1 --arg "by={2,0.5,{10,20},{1,2,3}}" --arg cells=2:random
// run: --global 1 --arg by={size=1}
// rejected: the members are tag, scale, shift, steps
typedef struct { char tag; float scale; int2 shift; short steps[3]; } Change;
typedef struct { uchar tag; long weight; } Cell;

kernel void apply(Change by, global Cell *cells) {
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(2), ^{
        global Cell *cell = cells + get_global_id(0);
        cell->tag += by.tag;
        cell->weight = cell->weight * by.scale + (get_global_id(0) ? by.shift.y : by.shift.x) + by.steps[2];
    });
}
