// The cone of influence: the bits that can affect the signals of the formula, or a branch.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "hyper/cone_cache.hpp"
#include "hyper/hyper_formula.hpp"

namespace tactus::detail::hyper {

class Slice {
 public:
  // An assignment to a word in the slice. The bits outside the slice are false.
  struct Update {
    WordId target;
    const Cone* value;
  };
  struct Step {
    std::vector<Update> updates;      // sorted by target
    const Cone* condition = nullptr;  // of a branch
  };

  Slice(const Program& program, std::span<const Signal> signals, base::Budget& budget);

  [[nodiscard]] bool contains(BitId bit) const { return isInSlice_[base::toIndex(bit)]; }
  // What the instruction `pc` assigns to `word`, or null.
  [[nodiscard]] const Cone* findValue(Pc pc, WordId word) const;

  std::vector<BitId> bits;
  // For each word, the indices of its bits in the slice.
  base::IdVector<WordId, std::vector<std::size_t>> bitIndices;
  base::IdVector<Pc, Step> steps;

 private:
  void collectBits(const Program& program, std::span<const Signal> signals, base::Budget& budget);

  std::vector<bool> isInSlice_;
  ConeCache cones_;
};

}  // namespace tactus::detail::hyper
