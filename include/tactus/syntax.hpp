// The grammar in which a formula is written. docs/syntax.md describes each.
#pragma once

#include <cstdint>

namespace tactus {

enum class Syntax : std::uint8_t { Tactus, Spot, Tatl, TatlOcaml };

}  // namespace tactus
