// run: --global 2 --arg times=5 --arg out=1:zeros --print out
// expect: buffers.out = [30]
// run: --global 2 --arg times=5 --arg out=1:zeros --fan-out 7 --print out
// expect: buffers.out = [70]
// run: --global 2 --arg times=5 --arg out=1:zeros --fan-out 7 --fan-out-target argument:times --print out
// expect: buffers.out = [42]
// run: --global 2 --arg times=5 --arg out=1:zeros --fan-out 7 --fan-out-target global-size --print out
// expect: buffers.out = [105]
// run: --fan-out 7 --fan-out-target macro:WIDTH
// rejected: the source has no macro "WIDTH"
// run: --fan-out 7 --fan-out-target argument
// rejected: add has no integer argument "fan_out"
// run: --global 2 --arg times=5 --arg out=1:zeros --fan-out 7 --fan-out-target automatic:times --print out
// expect: buffers.out = [42]
#define FAN_OUT 3

kernel void add(global int *out, int times) {
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(FAN_OUT),
                   ^{ atomic_add(out, times); });
}
