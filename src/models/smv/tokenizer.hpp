// The tokens of SMV. Letter case matters, and a name may contain `-`, `$` and `#`.
#pragma once

#include <string>
#include <string_view>

#include "text/scanner.hpp"

namespace tactus::detail::models::smv {

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view text);

  // Empty at the end of the text.
  [[nodiscard]] std::string_view peek() const { return token_; }
  [[nodiscard]] std::string_view peekSecond() const;
  // Whether the next token is a name other than the keyword of a section.
  [[nodiscard]] bool isAtName() const;
  [[nodiscard]] bool isAtNumber() const;
  // Whether the next token starts a section or a module, or the text has ended.
  [[nodiscard]] bool isAtSectionEnd() const;

  std::string_view take();
  bool accept(std::string_view token);
  void expect(std::string_view token);
  std::string_view takeName(std::string_view description);

  text::Scanner& getScanner() { return scanner_; }

 private:
  text::Scanner scanner_;
  std::string_view token_;
};

// The tokens of `text`, with one space in place of each run of blanks and comments.
std::string formatTokens(std::string_view text);

}  // namespace tactus::detail::models::smv
