// run: --global 1 --arg in=@../../formats/samples/big-endian.npy --arg add=0.5,0.25,0.1 --arg out=2:zeros --print out
// expect: buffers.out = [[0.5, 1.25, 2.1], [3.5, 4.25, 5.1]]
// run: --global 1 --arg in=1,2,3,4,5,6 --arg add=inf --arg out=2:zeros --print out
// expect: buffers.out.0 = ["inf", "inf", "inf"]
// run: --global 1 --arg in=2:iota --arg out=2:zeros
// expect: defaultedArguments = ["add"]
// run: --arg in=@absent.csv
// rejected: absent.csv: No such file
// run: --arg inn=1
// rejected: there is no argument "inn"
// run: --print add
// rejected: there is no buffer "add"
kernel void shift(global const int3 *in, float3 add, global float3 *out) {
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(2),
                   ^{ out[get_global_id(0)] = convert_float3(in[get_global_id(0)]) + add; });
}
