// Calling a kernel is no launch: it runs at once, with its caller's ids.
// both: --kernel root --global 3 --arg out=3:zeros --print out
// expect: buffers.out = [30, 32, 34]
// expect: enqueues.accepted = 0
// expect: generations = 1
kernel void store(global int *out) { out[get_global_id(0)] = 5 * get_global_size(0) + get_global_id(0); }

kernel void root(global int *out) {
    store(out);
    out[get_global_id(0)] *= 2;
}
