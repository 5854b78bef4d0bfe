// A drain whose generations widen: work-items that were idle in one have work in the next.
// run: --global 1 --arg out=6:zeros --arg level=0 --repeat 3 --print out
// expect: buffers.out = [1, 3, 9, 27, 81, 243]
// expect: queue.peakSlots = 324
kernel void widen(global int *out, int level) {
    atomic_inc(out + level);
    for (int i = 0; level < 5 && i < 3; ++i)
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{ widen(out, level + 1); });
}
