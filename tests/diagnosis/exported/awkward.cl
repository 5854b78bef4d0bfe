// An argument of most kinds, a header, a macro for the slider, and text that would end a raw string.
#include "sub/pair.h"
#define FAN_OUT 2 // )cl"
kernel void root(global long *out, Pair pair, float3 scale, local int *spare, global const float *in,
                 read_only image2d_t image, sampler_t sampler, write_only pipe int packets, queue_t queue) {
    *spare = FAN_OUT;
    out[0] = pair.tag + pair.wide;
    out[1] = scale.z * in[1];
    out[2] = *spare + read_imagef(image, sampler, (int2)(0, 0)).x + write_pipe(packets, spare);
    out[3] = enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ out[4] = OPTION; });
}
