#pragma once

namespace enqlab::test {

/// Adds one to `out` for each launch of a tree. With `levels` below 0 it never ends.
inline constexpr const char *treeKernel = R"(
kernel void tree(global int *out, int levels, int fan_out) {
    atomic_inc(out);
    for (int i = 0; levels != 0 && i < fan_out; ++i)
        if (enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1),
                           ^{ tree(out, levels - 1, fan_out); }) != CLK_SUCCESS)
            return;
}
)";

} // namespace enqlab::test
