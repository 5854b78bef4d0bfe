#pragma once

#include <cstdint>
#include <string_view>

namespace enqlab {

/// The few of OpenCL's codes that rules are written in. Only the engines include OpenCL's own headers.
namespace host_code {
inline constexpr std::int32_t allocationFailure = -4;
inline constexpr std::int32_t outOfResources = -5;
inline constexpr std::int32_t outOfHostMemory = -6;
inline constexpr std::int32_t buildProgramFailure = -11;
inline constexpr std::int32_t invalidValue = -30;
inline constexpr std::int32_t invalidQueueProperties = -35;
inline constexpr std::int32_t invalidCommandQueue = -36;
inline constexpr std::int32_t invalidBuildOptions = -43;
inline constexpr std::int32_t invalidWorkGroupSize = -54;
inline constexpr std::int32_t invalidWorkItemSize = -55;
inline constexpr std::int32_t invalidBufferSize = -61;
inline constexpr std::int32_t invalidDeviceQueue = -70;
inline constexpr std::int32_t nvidiaFault = -9999;
} // namespace host_code

inline constexpr std::string_view buildCall = "clBuildProgram";
inline constexpr std::string_view launchCall = "clEnqueueNDRangeKernel";
inline constexpr std::string_view statusCall = "clGetEventInfo"; ///< Its "code" is the status of the root's event.

} // namespace enqlab
