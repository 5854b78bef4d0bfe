#include "engine/images.h"

namespace enqlab {
namespace {

constexpr std::array<std::size_t, 3> imageOrigin{};

void requireImageCall(cl_int code, const char *call) {
    if (code != CL_SUCCESS)
        throw cl::Error(code, call);
}

cl_channel_type channelType(ImageLayout::Channel channel) {
    switch (channel) {
    case ImageLayout::Channel::NormalisedByte: return CL_UNORM_INT8;
    case ImageLayout::Channel::Int: return CL_SIGNED_INT32;
    case ImageLayout::Channel::UInt: return CL_UNSIGNED_INT32;
    case ImageLayout::Channel::Float: break;
    }
    return CL_FLOAT;
}

cl_image_desc describeImage(const ImageLayout &layout) {
    const auto [x, y, z] = layout.extent;
    cl_image_desc image{};
    const auto set = [&image, width = x](cl_mem_object_type type, std::size_t height, std::size_t depth,
                                         std::size_t layers) {
        image.image_type = type;
        image.image_width = width;
        image.image_height = height;
        image.image_depth = depth;
        image.image_array_size = layers;
    };
    switch (layout.shape) {
    case ImageShape::Line: set(CL_MEM_OBJECT_IMAGE1D, 0, 0, 0); break;
    case ImageShape::LineBuffer: set(CL_MEM_OBJECT_IMAGE1D_BUFFER, 0, 0, 0); break;
    case ImageShape::LineArray: set(CL_MEM_OBJECT_IMAGE1D_ARRAY, 0, 0, y); break;
    case ImageShape::Plane: set(CL_MEM_OBJECT_IMAGE2D, y, 0, 0); break;
    case ImageShape::PlaneArray: set(CL_MEM_OBJECT_IMAGE2D_ARRAY, y, 0, z); break;
    case ImageShape::Volume: set(CL_MEM_OBJECT_IMAGE3D, y, z, 0); break;
    }
    return image;
}

cl_addressing_mode addressingMode(SamplerSettings::Addressing addressing) {
    switch (addressing) {
    case SamplerSettings::Addressing::ClampToEdge: return CL_ADDRESS_CLAMP_TO_EDGE;
    case SamplerSettings::Addressing::Clamp: return CL_ADDRESS_CLAMP;
    case SamplerSettings::Addressing::Repeat: return CL_ADDRESS_REPEAT;
    case SamplerSettings::Addressing::MirroredRepeat: return CL_ADDRESS_MIRRORED_REPEAT;
    case SamplerSettings::Addressing::None: break;
    }
    return CL_ADDRESS_NONE;
}

std::array<std::size_t, 3> wholeImage(const ImageLayout &layout) {
    return {layout.extent[0], layout.extent[1], layout.extent[2]};
}

} // namespace

cl::Memory makeImage(const cl::Context &context, const ImageLayout &layout, const cl::Buffer &storage) {
    const cl_image_format format{CL_RGBA, channelType(layout.channel)};
    cl_image_desc description = describeImage(layout);
    description.buffer = storage();
    cl_int code = CL_SUCCESS;
    cl_mem image = clCreateImage(context(), CL_MEM_READ_WRITE, &format, &description, nullptr, &code);
    requireImageCall(code, "clCreateImage");
    return cl::Memory(image, false);
}

// The bindings would choose clCreateSamplerWithProperties, which OpenCL 1.2 drivers lack.
cl::Sampler makeSampler(const cl::Context &context, const SamplerSettings &settings) {
    cl_int code = CL_SUCCESS;
    cl_sampler sampler = clCreateSampler(context(), settings.normalisedCoordinates, addressingMode(settings.addressing),
                                         settings.linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, &code);
    requireImageCall(code, "clCreateSampler");
    return cl::Sampler(sampler);
}

void writeImage(const cl::CommandQueue &queue, const cl::Memory &image, const ImageLayout &layout,
                const Bytes &pixels) {
    requireImageCall(clEnqueueWriteImage(queue(), image(), CL_TRUE, imageOrigin.data(), wholeImage(layout).data(), 0, 0,
                                         pixels.data(), 0, nullptr, nullptr),
                     "clEnqueueWriteImage");
}

void readImage(const cl::CommandQueue &queue, const cl::Memory &image, const ImageLayout &layout, Bytes &pixels) {
    requireImageCall(clEnqueueReadImage(queue(), image(), CL_TRUE, imageOrigin.data(), wholeImage(layout).data(), 0, 0,
                                        pixels.data(), 0, nullptr, nullptr),
                     "clEnqueueReadImage");
}

} // namespace enqlab
