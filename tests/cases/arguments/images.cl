// A child reads an image through a sampler, and writes another.
// run: --global 1 --arg in=@../../formats/samples/corners.png --arg out=3x1:zeros --print out
// expect: buffers.out = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 255, 0, 255]]
// run: --global 1 --arg in=2x1:fill=1,0,1,1 --arg how=nearest,clamp --arg out=3x1:zeros --print out
// expect: buffers.out = [[255, 0, 255, 255], [255, 0, 255, 255], [0, 0, 0, 0]]
// compare: --global 1 --arg in=@../../formats/samples/corners.png --arg out=3x1:zeros
// run: --arg in=8:zeros
// rejected: this image needs 2 sizes
kernel void copy_row(read_only image2d_t in, sampler_t how, write_only image2d_t out) {
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(3), ^{
        int2 at = (int2)(get_global_id(0), 0);
        write_imageui(out, at, convert_uint4_rte(255 * read_imagef(in, how, at)));
    });
}
