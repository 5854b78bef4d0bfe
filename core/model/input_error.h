#pragma once

#include <stdexcept>

namespace enqlab {

/// Something that the user gave cannot be used. The message names the cause, and is fit to show as it is.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace enqlab
