#pragma once

#include "model/finding.h"

#include <cstdint>
#include <string>
#include <vector>

namespace enqlab {

enum class Scalar : std::uint8_t { Char, UChar, Short, UShort, Int, UInt, Long, ULong, Half, Float, Double };

/// How a value lies in device memory. Enums, bools, atomics and pointers appear as the integers that they are.
struct ValueType {
    enum class Kind : std::uint8_t { Scalar, Vector, Array, Struct, Union };

    Kind kind = Kind::Scalar;
    Scalar scalar = Scalar::Int;    ///< Of a scalar, or of a vector's components.
    std::uint64_t count = 1;        ///< Components or elements. A vector of 3 has the size of one of 4.
    std::uint64_t size = 4;         ///< In bytes, padding included.
    std::vector<ValueType> members; ///< A struct's or union's members; an array's one element type.
    std::string memberName;         ///< Where this is a member.
    std::uint64_t memberOffset = 0;

    bool operator==(const ValueType &) const = default;
};

enum class ParameterKind : std::uint8_t { Value, Buffer, LocalBuffer, Queue, Pipe, Image, Sampler };

enum class ImageShape : std::uint8_t { Line, LineBuffer, LineArray, Plane, PlaneArray, Volume };

struct Parameter {
    std::string name;
    std::string spelling; ///< The type as the user wrote it.
    ParameterKind kind = ParameterKind::Value;
    ValueType type; ///< Of the value, a buffer's element (bytes, for `void`), a pipe's packet or an image's channel.
    bool readOnly = false;
    ImageShape imageShape = ImageShape::Plane;

    bool operator==(const Parameter &) const = default;
};

struct KernelSignature {
    std::string name;
    SourcePlace place;
    std::vector<Parameter> parameters;
    std::vector<std::uint64_t> requiredGroup; ///< From reqd_work_group_size; empty without it.
    std::uint32_t dimensions = 1;             ///< The highest that its own work-items ask about.
    bool startedByAnother = false;            ///< Another kernel calls it, or enqueues a block that does.
    bool reachesEnqueue = false;
    bool usesDefaultQueue = false;

    bool operator==(const KernelSignature &) const = default;
};

} // namespace enqlab
