// What old vendor compilers let through runs, with a warning at its line.
// run: --global 2 --local 2 --arg count=5 --arg out=3:zeros --print out
// expect: buffers.out = [6, 5, 67305985]
// finding: local-in-function 8
// finding: non-portable-argument 14
// finding: non-portable-cast 17
int neighbour(int value) {
    local int cells[2];
    cells[get_local_id(0)] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    return cells[1 - get_local_id(0)];
}

kernel void root(size_t count, global uint *out) {
    out[get_global_id(0)] = neighbour(count + get_global_id(0));
    uchar4 bytes = (uchar4)(1, 2, 3, 4);
    out[2] = (uint)bytes;
}
