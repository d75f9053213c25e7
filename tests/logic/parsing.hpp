// Assertions that the parser's tests share.
#pragma once

#include <gtest/gtest.h>

#include <format>
#include <initializer_list>
#include <string>
#include <string_view>

#include "helpers/formulas.hpp"
#include "logic/parser.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::test {

// The first spelling is in Tactus's syntax, and the others are in `syntax`.
inline void expectSameFormula(std::initializer_list<std::string_view> spellings,
                              Syntax syntax = Syntax::Tactus) {
  FormulaFixture fixture;
  const std::string expected = fixture.print(fixture.parse(*spellings.begin()));
  for (const std::string_view spelling : std::span(spellings).subspan(1)) {
    const auto parsed =
        logic::parseFormula(spelling, fixture.formulas, fixture.budget, {.syntax = syntax});
    EXPECT_EQ(fixture.print(parsed.formula), expected) << spelling;
  }
}

// "line:column message"
inline std::string getParseError(std::string_view text, const logic::ParseOptions& options = {}) {
  try {
    FormulaFixture fixture;
    logic::parseFormula(text, fixture.formulas, fixture.budget, options);
  } catch (const text::InputError& error) {
    const Diagnostic& diagnostic = error.getDiagnostic();
    return std::format("{}:{} {}", diagnostic.line, diagnostic.column, diagnostic.message);
  }
  return "no error";
}

}  // namespace tactus::detail::test
