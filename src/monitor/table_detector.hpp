// Recognises a table that is given as a text trace, from its header and first row. Otherwise the
// header would be a step at which every atom is true.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "monitor/atom_lookup.hpp"

namespace tactus::detail::monitor {

class TableDetector {
 public:
  TableDetector() = default;
  TableDetector(std::string_view firstLine, const AtomLookup& atoms);

  [[nodiscard]] bool mayBeHeader() const { return columnCount_ > 0; }
  [[nodiscard]] bool hasAtom() const { return !atomColumns_.empty(); }
  [[nodiscard]] bool isDelimited() const { return isDelimited_; }
  // Whether a verdict waits for the second line. A plain list of atoms must not delay it.
  [[nodiscard]] bool isLikelyHeader() const {
    return columnCount_ > 1 && (isDelimited_ || atomColumns_.size() < columnCount_);
  }
  [[nodiscard]] bool isRow(std::string_view secondLine, const AtomLookup& atoms) const;

 private:
  std::size_t columnCount_ = 0;  // 0 if the first line is not a header
  std::vector<std::size_t> atomColumns_;
  bool isDelimited_ = false;  // as `a,b` is, but neither `a b` nor `a, b`
};

// Whether `token` is a truth value that is not also a likely name, as `t` and `on` are.
bool isUnambiguousValue(std::string_view token);

}  // namespace tactus::detail::monitor
