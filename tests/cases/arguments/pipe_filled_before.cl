// A set-up launch fills a pipe that has room for only some of its packets.
// run: --kernel drain --global 1 --before fill:10 --arg packets=16 --arg out=2:zeros --print out
// expect: buffers.out = [10, 45]
// run: --kernel drain --global 1 --before fill:10 --before fill:10 --arg packets=12 --arg out=2:zeros --print out
// expect: buffers.out.0 = 12
// compare: --kernel drain --global 1 --before fill:10 --arg packets=16 --arg out=2:zeros
// run: --kernel drain --before fil:10
// rejected: there is no kernel "fil"
// run: --global 1
// rejected: the kernels are fill, drain
kernel void fill(write_only pipe int packets) {
    int value = get_global_id(0);
    write_pipe(packets, &value);
}

kernel void drain(read_only pipe int packets, global int *out) {
    for (int value; read_pipe(packets, &value) == 0; out[1] += value)
        ++out[0];
}
