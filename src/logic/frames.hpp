// The table of frame classes: their names, and the conditions on the accessibility relation.
#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "tactus/frames.hpp"

namespace tactus::detail::logic {

// It has every condition that the class implies.
struct FrameInfo {
  std::string_view name;
  std::string_view axioms;  // the other usual name
  std::string_view description;
  bool isSerial = false;
  bool isReflexive = false;
  bool isSymmetric = false;
  bool isTransitive = false;
  bool isEuclidean = false;
};

// By `FrameClass`.
// clang-format off
inline constexpr auto kFrameTable = std::to_array<FrameInfo>({
    //                                                   serial refl.  symm.  trans. Euclidean
    {"K",    "K",    "all",                              false, false, false, false, false},
    {"D",    "KD",   "serial",                           true,  false, false, false, false},
    {"T",    "KT",   "reflexive",                        true,  true,  false, false, false},
    {"B",    "KTB",  "reflexive and symmetric",          true,  true,  true,  false, false},
    {"K4",   "K4",   "transitive",                       false, false, false, true,  false},
    {"S4",   "KT4",  "reflexive and transitive",         true,  true,  false, true,  false},
    {"KD45", "KD45", "serial, transitive and Euclidean", true,  false, false, true,  true},
    {"S5",   "KT5",  "reflexive and Euclidean",          true,  true,  true,  true,  true},
});
// clang-format on

constexpr const FrameInfo& getFrameInfo(FrameClass frames) {
  return kFrameTable.at(std::to_underlying(frames));
}

// Letter case does not matter. Throws `InputError`.
FrameClass parseFrameClass(std::string_view name);

}  // namespace tactus::detail::logic
