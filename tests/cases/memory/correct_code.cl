// Padding, vectors, events and printf draw no report: Oclgrind gets some of these wrong once they are optimised.
// run: --global 4 --arg out=4:zeros --arg points=4:fill={1,2} --check-memory --print out
// expect: buffers.out = [9, 9, 9, 9]
typedef struct { char tag; long wide; } Padded;

float2 squared(float2 z) { return (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y); }

kernel void root(global int *out, global float2 *points) {
    int id = get_global_id(0);
    Padded padded = {1, 6};
    float2 z = points[id] = squared(points[id]);
    clk_event_t first;
    if (enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 0, NULL, &first,
                       ^{ atomic_add(&out[id], padded.tag + padded.wide); }) != CLK_SUCCESS)
        return;
    if (enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 1, &first, NULL,
                       ^{ out[id] += (z.x >= 0) + 2 * (z.y >= 0); }) == CLK_SUCCESS)
        printf("%d\n", id);
    release_event(first);
}
