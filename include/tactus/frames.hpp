// The classes of Kripke frames over which `sat` reads `Box` and `Diamond`.
#pragma once

#include <cstdint>

namespace tactus {

enum class FrameClass : std::uint8_t {
  K,     // all frames
  D,     // serial
  T,     // reflexive
  B,     // reflexive and symmetric
  K4,    // transitive
  S4,    // reflexive and transitive
  KD45,  // serial, transitive and Euclidean
  S5,    // equivalence relations
};

}  // namespace tactus
