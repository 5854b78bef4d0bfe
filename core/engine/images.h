#pragma once

#include "model/run.h"

#include <CL/opencl.hpp>

namespace enqlab {

/// Only an image1d_buffer_t has `storage`.
[[nodiscard]] cl::Memory makeImage(const cl::Context &context, const ImageLayout &layout, const cl::Buffer &storage);
[[nodiscard]] cl::Sampler makeSampler(const cl::Context &context, const SamplerSettings &settings);

void writeImage(const cl::CommandQueue &queue, const cl::Memory &image, const ImageLayout &layout, const Bytes &pixels);
void readImage(const cl::CommandQueue &queue, const cl::Memory &image, const ImageLayout &layout, Bytes &pixels);

} // namespace enqlab
