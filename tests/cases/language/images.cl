// Children read and write the root's images, through a sampler from the host and through a literal one.
// run: --global 1 --arg source=2x2:fill=1,2,3,4 --arg target=2x2:zeros --arg out=4:zeros --print out --print target
// expect: buffers.out = [4, 0, 2, 3]
// expect: buffers.target = [[1, 2, 3, 4], [2, 3, 4, 5], [2, 3, 4, 5], [3, 4, 5, 6]]
constant sampler_t bordered = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

float4 pixel(read_only image2d_t image, sampler_t sampler, int x, int y) { return read_imagef(image, sampler, (int2)(x, y)); }

kernel void root(read_only image2d_t source, write_only image2d_t target, sampler_t given, global int *out) {
    const size_t size[2] = {get_image_width(target), get_image_height(target)};
    (void)enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_2D(size), ^{
        int x = get_global_id(0), y = get_global_id(1);
        write_imagef(target, (int2)(x, y), pixel(source, given, x, y) + x + y);
        if (x + y > 0)
            return;
        out[0] = pixel(source, given, 9, 9).w;
        out[1] = pixel(source, bordered, 9, 9).w;
        out[2] = get_image_dim(source).y;
        out[3] = read_imagef(source, (int2)(1, 1)).z;
    });
}
