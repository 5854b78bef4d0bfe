#pragma once

#include "queue/profile.h"

#include <variant>

namespace enqlab {

/// A rule as a profile's file writes it. Any other type of value is a std::monostate.
using RuleValue = std::variant<std::monostate, bool, std::int64_t, std::string>;

/// Sets one rule, and replaces what the profile stated of it. Throws InputError if the key or the value is wrong.
void setRule(Profile &profile, const std::string &key, const RuleValue &value, Basis basis, const std::string &source);

/// Drops the statements that the other rules make idle, and puts the rest in reading order.
/// Throws InputError if rules contradict each other.
void finishRules(Profile &profile);

} // namespace enqlab
