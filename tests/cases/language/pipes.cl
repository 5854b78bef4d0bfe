// A set-up launch fills a pipe, children move its packets to a second one, and a grandchild drains that.
// run: --kernel root --before fill:8 --global 1 --arg numbers=8 --arg squares=16 --arg out=3:zeros --print out
// expect: buffers.out = [140, 8, -1]
// finding: non-portable-argument 27
typedef struct { int value; char tag; } Packet;

kernel void fill(write_only pipe int numbers) {
    reserve_id_t id = work_group_reserve_write_pipe(numbers, get_local_size(0));
    int value = get_global_id(0);
    if (is_valid_reserve_id(id)) {
        write_pipe(numbers, id, get_local_id(0), &value);
        work_group_commit_write_pipe(numbers, id);
    }
}

void drain(read_only pipe Packet squares, global int *out) {
    Packet packet;
    out[1] = get_pipe_num_packets(squares);
    while ((out[2] = read_pipe(squares, &packet)) == 0)
        out[0] += packet.value;
}

kernel void root(read_only pipe int numbers, write_only pipe Packet squares, global int *out) {
    (void)enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(8), ^{
        Packet packet;
        if (get_global_id(0) == 0)
            (void)enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ drain(squares, out); });
        read_pipe(numbers, &packet.value);
        packet.value *= packet.value;
        write_pipe(squares, &packet);
    });
}
