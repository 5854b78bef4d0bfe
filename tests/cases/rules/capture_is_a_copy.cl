// A variable is copied when the literal is evaluated, not when the block is called or enqueued.
// both: --global 1 --arg out=6:zeros --print out
// expect: buffers.out = [1, 1, 3, 0, 10, 20]
kernel void root(global int *out) {
    int value = 1;
    int (^called)(void) = ^{ return value; };
    void (^enqueued)(void) = ^{ out[1] = value; };
    value = 2;
    out[0] = called();
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), enqueued);
    value = 3;
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ out[2] = value; });
    value = 4;
    for (int turn = 0; turn < 3; ++turn)
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1),
                       ^{ out[3 + turn] = 10 * turn; });
}
