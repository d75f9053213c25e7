// The text of a formula in the notation of a textbook.
#pragma once

#include <string>
#include <string_view>

namespace tactus::detail::render {

struct TypesetFormula {
  std::string symbols;  // with ∧, ¬ and the like. It parses back to the same formula
  std::string tex;      // for KaTeX. Names are spelt so that nothing in them is a command
};

// Text that is not made of a formula's tokens, such as a truncated one, has no TeX.
TypesetFormula typesetFormula(std::string_view formula);

}  // namespace tactus::detail::render
