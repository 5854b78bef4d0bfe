// Blocks exist in OpenCL C 2.0, and in 3.0 with a feature macro that implies two others.
// both: --global 1 --arg out=2:zeros --print out
// expect: buffers.out = [200, 0]
// both: --global 1 --arg out=2:zeros --print out --build-options=-cl-std=CL3.0
// expect: buffers.out = [300, 1]
// both: --global 1 --arg out=2:zeros --build-options=-cl-std=CL1.2
// expect: outcome = "build-failed"
// finding: needs-opencl-c-2
kernel void root(global int *out) {
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1),
                   ^{ out[0] = __OPENCL_C_VERSION__; });
#if __OPENCL_C_VERSION__ == 300 && defined(__opencl_c_device_enqueue)
    out[1] = __opencl_c_generic_address_space && __opencl_c_program_scope_global_variables;
#endif
}
