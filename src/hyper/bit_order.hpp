// The static BDD variable order. Bits with the same index are interleaved, and indices that a
// shift, rotation or swap connects are close together.
#pragma once

#include <vector>

#include "hyper/slice.hpp"

namespace tactus::detail::hyper {

// The bits of `slice`. A narrow word is aligned with the bits of a wider one that it interacts
// with. One-bit words come first.
std::vector<BitId> orderBits(const Slice& slice, const Program& program, base::Budget& budget);

}  // namespace tactus::detail::hyper
