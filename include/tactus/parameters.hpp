// Values that replace the constants of a formula file, or the parameters of a TLSF file.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

namespace tactus {

// By name. A name that the input does not declare is an error.
using Parameters = std::map<std::string, std::int64_t, std::less<>>;

}  // namespace tactus
