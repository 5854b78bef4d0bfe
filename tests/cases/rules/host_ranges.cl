// From the host, a last group may be short unless the options forbid it, and a required size must be met.
// both: --kernel sizes --global 5 --local 3 --arg out=5:zeros --print out
// expect: buffers.out = [33, 33, 33, 32, 32]
// both: --kernel sizes --global 5 --local 3 --arg out=5:zeros --build-options=-cl-uniform-work-group-size
// expect: hostError.code = -54
// finding: invalid-group-size
// both: --kernel fixed --global 4 --local 2 --arg out=4:zeros --print out
// expect: buffers.out = [2, 2, 2, 2]
// both: --kernel fixed --global 4 --local 4 --arg out=4:zeros
// expect: hostError.code = -54
// finding: invalid-group-size
kernel void sizes(global int *out) { out[get_global_id(0)] = 10 * get_enqueued_local_size(0) + get_local_size(0); }

__attribute__((reqd_work_group_size(2, 1, 1))) kernel void fixed(global int *out) {
    out[get_global_id(0)] = get_local_size(0);
}
