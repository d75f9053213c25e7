// The memory usage and memory limits of this process, from Linux's /proc and cgroup files.
#pragma once

#include <cstddef>

namespace tactus::detail::base {

std::size_t readResidentBytes();

// Three quarters of the machine's memory, or of the tightest control group's limit if lower.
std::size_t getDefaultMemoryCap();

}  // namespace tactus::detail::base
