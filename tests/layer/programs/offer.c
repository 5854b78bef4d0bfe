// What a device says that it can do, and which of its driver's functions a program can reach.
// both:
// prints: OpenCL C 2.0 Enqueue Lab
// prints: standards 2.0 and 3.0: 1 1
// prints: enqueue, pipes, generic, sub-groups: 1 1 1 1
// prints: queues 16, bytes 262144 to 268435456, events 1024
// prints: both lists of extensions agree: 1
// prints: sub-group extension and function: 1 1
// prints: command buffers and their function: 0 0
// prints: driver names the layer: 1
// prints: too little room: -30
// exec: --profile amd-rocm
// prints: queues 1, bytes 262144 to 8388608, events 1024
// exec: --profile nvidia-390
// prints: OpenCL C 1.2 Enqueue Lab
// prints: standards 2.0 and 3.0: 0 0
// prints: enqueue, pipes, generic, sub-groups: 0 0 1 1
// prints: queues 0, bytes 0 to 0, events 0
// exec: --engine native
// prints: driver names the layer: 0
#include "client.h"

#define DEVICE_INFO(Type, name) INFO(Type, clGetDeviceInfo, device, name)

static const char *textOf(cl_device_info name) {
    static char text[1 << 16];
    CHECK(clGetDeviceInfo(device, name, sizeof text, text, NULL));
    return text;
}

static cl_name_version names[1024];

static size_t readNames(cl_device_info list) {
    size_t bytes = 0;
    CHECK(clGetDeviceInfo(device, list, sizeof names, names, &bytes));
    return bytes / sizeof *names;
}

static int lists(cl_device_info list, const char *name, cl_uint major) {
    for (size_t i = readNames(list); i-- > 0;)
        if (strcmp(names[i].name, name) == 0 && CL_VERSION_MAJOR(names[i].version) == major)
            return 1;
    return 0;
}

static int hasFeature(const char *name) {
    return lists(CL_DEVICE_OPENCL_C_FEATURES, name, 3);
}

static int extensionListsAgree(void) {
    static char joined[1 << 16];
    for (size_t i = 0, count = readNames(CL_DEVICE_EXTENSIONS_WITH_VERSION); i < count; ++i)
        strcat(strcat(joined, i ? " " : ""), names[i].name);
    return strcmp(joined, textOf(CL_DEVICE_EXTENSIONS)) == 0;
}

static void printExtension(const char *label, const char *extension, const char *function) {
    printf("%s: %d %d\n", label, strstr(textOf(CL_DEVICE_EXTENSIONS), extension) != NULL,
           clGetExtensionFunctionAddressForPlatform(platform, function) != NULL);
}

int main(int count, char **words) {
    openDevice();
    if (count > 1) { // For the runs of other programs that need these.
        puts(DEVICE_INFO(cl_bitfield, CL_DEVICE_SVM_CAPABILITIES) ? "svm" : "");
        puts(DEVICE_INFO(cl_bool, CL_DEVICE_IMAGE_SUPPORT) ? "images" : "");
#ifndef __SANITIZE_THREAD__
        puts("idle threads");
#endif
        return 0;
    }
    puts(textOf(CL_DEVICE_OPENCL_C_VERSION));
    printf("standards 2.0 and 3.0: %d %d\n", lists(CL_DEVICE_OPENCL_C_ALL_VERSIONS, "OpenCL C", 2),
           lists(CL_DEVICE_OPENCL_C_ALL_VERSIONS, "OpenCL C", 3));
    // Each is reported twice, and both must agree.
    printf(
        "enqueue, pipes, generic, sub-groups: %g %g %g %g\n",
        (hasFeature("__opencl_c_device_enqueue") + !!DEVICE_INFO(cl_bitfield, CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES)) /
            2.0,
        (hasFeature("__opencl_c_pipes") + DEVICE_INFO(cl_bool, CL_DEVICE_PIPE_SUPPORT)) / 2.0,
        (hasFeature("__opencl_c_generic_address_space") +
         DEVICE_INFO(cl_bool, CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT)) /
            2.0,
        (hasFeature("__opencl_c_subgroups") + !!DEVICE_INFO(cl_uint, CL_DEVICE_MAX_NUM_SUB_GROUPS)) / 2.0);
    printf("queues %u, bytes %u to %u, events %u\n", DEVICE_INFO(cl_uint, CL_DEVICE_MAX_ON_DEVICE_QUEUES),
           DEVICE_INFO(cl_uint, CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE),
           DEVICE_INFO(cl_uint, CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE),
           DEVICE_INFO(cl_uint, CL_DEVICE_MAX_ON_DEVICE_EVENTS));
    printf("both lists of extensions agree: %d\n", extensionListsAgree());
    printExtension("sub-group extension and function", "cl_khr_subgroups", "clGetKernelSubGroupInfoKHR");
    printExtension("command buffers and their function", "cl_khr_command_buffer", "clCreateCommandBufferKHR");
    printf("driver names the layer: %d\n", strstr(textOf(CL_DRIVER_VERSION), "Enqueue Lab") != NULL);
    char one;
    printf("too little room: %d\n", clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, 1, &one, NULL));
}
