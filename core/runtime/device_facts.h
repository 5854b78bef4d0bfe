#pragma once

#include "model/device.h"
#include "runtime/driver.h"

namespace enqlab::runtime {

/// What we must do differently for some drivers.
struct DriverQuirks {
    bool sharesHostMemory = false;           ///< Kernels work in the very memory that a buffer was made from.
    bool miscompilesBarriers = false;        ///< In ways that no rule foresees, so it is shown none.
    bool runsGroupsInParallel = false;       ///< As a GPU does: a group's work-items cost no more than one of them.
    bool fencesAcrossGroups = false;         ///< ENQ_FENCE has been seen to order memory between running work-groups.
    bool cutsLoopsShort = false;             ///< It ends a work-item's loops, in silence, after 65,535 turns in all.
    bool losesLanesBesideIdleOnes = false;   ///< After nested loops that only some work-items of a group entered.
    bool buildsToSpirv = false;              ///< Its compiler knows SPIR-V's own fence.
    bool compilesLate = false;               ///< At the first dispatch, unless it is asked for the binary.
    bool readsAllBuiltins = false;           ///< It parses the declaration of every built-in for each program.
    bool copiesKernels = false;              ///< It compiles the code of a kernel several times.
    bool hidesImageFunctions = false;        ///< From OpenCL C 1.2, unless a macro of 3.0 is defined.
    bool vectorisesGroups = false;           ///< It runs a group's work-items in the lanes of a CPU's vectors.
    bool understatesKernelGroupSize = false; ///< CL_KERNEL_WORK_GROUP_SIZE is below what it will launch.
    bool chokesOnUserEvents = false;  ///< Each call is far slower while hundreds of commands wait for such events.
    bool timesCommandsSlowly = false; ///< A command that is profiled takes more than twice as long to enqueue.
};

/// The macro, with its value, that a driver with `hidesImageFunctions` needs.
inline constexpr const char *imageFunctionsMacro = "__opencl_c_images=1";

/// Its index is left at 0.
[[nodiscard]] enqlab::Device describeDevice(const Driver &driver, cl_device_id handle);

[[nodiscard]] DriverQuirks quirksOf(const enqlab::Device &device);

} // namespace enqlab::runtime
