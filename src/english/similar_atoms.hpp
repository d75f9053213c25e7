// Finds atoms whose names are probably variants of one name.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace tactus::detail::english {

// Returns index pairs of `atoms` that differ in suffixes, word order, an auxiliary verb or one
// letter.
std::vector<std::pair<std::size_t, std::size_t>> findSimilarAtoms(
    std::span<const std::string> atoms);

}  // namespace tactus::detail::english
