// The line, column and excerpt of an input error.
#include "text/input_error.hpp"

#include <gtest/gtest.h>

namespace tactus::detail::test {
namespace {

Diagnostic diagnoseAt(const std::string& text, char mark) {
  return text::InputError("message", text, text.find(mark)).getDiagnostic();
}

TEST(InputError, CountsLinesByAnyLineEndAndColumnsByCharacter) {
  const Diagnostic diagnostic = diagnoseAt("a\r\nb\rc\n⟨⟨é?d\ne", '?');
  EXPECT_EQ(diagnostic.line, 4);
  EXPECT_EQ(diagnostic.column, 4);
  EXPECT_EQ(diagnostic.excerpt, "⟨⟨é?d");
  EXPECT_EQ(diagnostic.caret, 3);
}

TEST(InputError, TruncatesTheExcerptOfALongLine) {
  const Diagnostic diagnostic =
      diagnoseAt(std::string(5000, 'a') + "?" + std::string(5000, 'b'), '?');
  EXPECT_EQ(diagnostic.column, 5001);
  EXPECT_LT(diagnostic.excerpt.size(), 200);
  EXPECT_EQ(diagnostic.excerpt[diagnostic.caret], '?');
}

TEST(InputError, ControlCharactersDoNotReachTheTerminal) {
  EXPECT_EQ(diagnoseAt("\x1b[2J\t?\xff", '?').excerpt, "\uFFFD[2J ?\uFFFD");
}

}  // namespace
}  // namespace tactus::detail::test
