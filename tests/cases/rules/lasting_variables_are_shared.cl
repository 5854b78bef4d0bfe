// Program-scope and static variables are not captured: a block uses the object itself. Each run starts afresh.
// both: --global 1 --arg out=3:zeros --print out
// expect: buffers.out = [6, 16, 22]
// both: --global 1 --arg out=3:zeros --print out --repeat 2
// expect: buffers.out = [6, 16, 22]
global int shared = 5;

kernel void root(global int *out) {
    static int kept = 20;
    int (^look)(void) = ^{ return shared; };
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{
        shared += 10;
        ++kept;
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{
            out[1] = shared;
            out[2] = kept;
        });
    });
    ++shared;
    ++kept;
    out[0] = look();
}
