// A child reads constant memory through what its parent captured.
// run: --global 2 --arg given=5,6 --arg out=2:zeros --print out
// expect: buffers.out = [105, 206]
// compare: --global 2 --arg given=5,6 --arg out=2:zeros
constant int hundreds[] = {100, 200};

kernel void root(constant int *given, global int *out) {
    int i = get_global_id(0);
    constant int *hundred = hundreds + i;
    (void)enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ out[i] = given[i] + *hundred; });
}
