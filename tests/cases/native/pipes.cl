// A set-up launch fills a real pipe, and a child empties it.
// both: --kernel drain --before feed:5 --global 1 --arg packets=8 --arg out=1:zeros --print out
// expect: buffers.out = [15]
kernel void feed(write_only pipe int packets) {
    int packet = get_global_id(0) + 1;
    write_pipe(packets, &packet);
}

kernel void drain(read_only pipe int packets, global int *out) {
    int packet;
    while (read_pipe(packets, &packet) == 0)
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1),
                       ^{ atomic_add(out, packet); });
}
