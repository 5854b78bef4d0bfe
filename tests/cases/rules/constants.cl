// The flags, codes and statuses have the numbers of Clang's header.
// both: --global 1 --arg out=16:zeros --print out
// expect: buffers.out = [0, 1, 2, 0, -101, -102, -160, -57, -161, -51, -100, -5, 0, 1, 2, 3]
kernel void root(global int *out) {
    const int16 all = (int16)(CLK_ENQUEUE_FLAGS_NO_WAIT, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP,
                              CLK_SUCCESS, CLK_ENQUEUE_FAILURE, CLK_INVALID_QUEUE, CLK_INVALID_NDRANGE,
                              CLK_INVALID_EVENT_WAIT_LIST, CLK_DEVICE_QUEUE_FULL, CLK_INVALID_ARG_SIZE,
                              CLK_EVENT_ALLOCATION_FAILURE, CLK_OUT_OF_RESOURCES,
                              CL_COMPLETE, CL_RUNNING, CL_SUBMITTED, CL_QUEUED);
    vstore16(all, 0, out);
}
