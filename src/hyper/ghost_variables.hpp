// Instruments a program with ghost variables, so that a formula can compare runs by their streams
// of public inputs and declassified values, and by their branches and array indices. docs/hyper.md
// defines the variables. Each function throws `InputError` if the program declares such a name.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "hyper/program.hpp"

namespace tactus::detail::hyper {

inline constexpr std::size_t kStreamCounterWidth = 4;
// The greatest difference between the lengths of two runs' streams at which a history aligns them.
inline constexpr std::size_t kMaxStreamLag = (std::size_t{1} << (kStreamCounterWidth - 1)) - 1;

inline constexpr std::string_view kBranchGhostName = "ct_branch";
inline constexpr std::string_view kIndexGhostName = "ct_index";

// These set the history in `program`, unless it has no READL, or no DECLASSIFY.
void addInputHistory(Program& program);
void addDeclassifiedHistory(Program& program);
// Returns the variables for the last branch and, if one is not constant, the last array indices.
std::vector<VariableId> addLeakageVariables(Program& program);

// Adds the ghost variables that `formula` may have atoms of.
void addMentionedGhosts(std::string_view formula, Program& program);

}  // namespace tactus::detail::hyper
