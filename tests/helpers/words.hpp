// The reference semantics of LTL with past operators and bounds, on finite words and lassos.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "logic/formula.hpp"

namespace tactus::detail::test {

struct Word {
  std::vector<std::size_t> letters;           // bit 0 is the atom p, and bit 1 is q
  std::optional<std::size_t> loopStart = {};  // none if the word is finite

  [[nodiscard]] std::vector<std::string> listAtoms(std::size_t step) const;
  // One step on each line, as `monitor` reads it.
  [[nodiscard]] std::string formatTrace() const;
  // An LTL formula that only this word satisfies.
  [[nodiscard]] std::string formatFormula() const;
};

Word generateWord(bool isFinite, std::size_t maxLength = 6);
// Over p and q, with `size` operators of all kinds, and bounds up to `maxBound`.
std::string generateExtendedLtl(std::size_t size, std::size_t maxBound = 3);

// By the definition of each operator.
bool evaluateOnWord(const Word& word, const logic::FormulaManager& formulas,
                    logic::FormulaId formula);
bool evaluateOnWord(const Word& word, const std::string& formula);

}  // namespace tactus::detail::test
