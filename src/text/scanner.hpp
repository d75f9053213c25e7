// A scanner of words, numbers and symbols for recursive-descent parsers. Failures throw
// `InputError`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace tactus::detail::text {

class Scanner {
 public:
  enum class CommentStyle : std::uint8_t {
    SlashesOrHash,     // after `//` or `#`, or between `/*` and `*/`
    Dashes,            // after `--`
    DashesWithBlocks,  // also between `/--` and `--/`
    NestedSlashes,     // after `//`, or between `/*` and `*/`, which nest
    Hash,              // after `#`
  };

  explicit Scanner(std::string_view text, CommentStyle comments = CommentStyle::SlashesOrHash);

  // Increments the nesting depth for its lifetime, and throws above `kMaxDepth`.
  class NestingGuard {
   public:
    static constexpr std::size_t kMaxDepth = 1000;

    explicit NestingGuard(Scanner& scanner);
    NestingGuard(const NestingGuard&) = delete;
    NestingGuard& operator=(const NestingGuard&) = delete;
    ~NestingGuard() { --scanner_.depth_; }

   private:
    Scanner& scanner_;
  };

  [[nodiscard]] std::string_view getText() const { return text_; }
  // The text from the next token on. Like each view returned here, it is a valid `sourceSpan`.
  [[nodiscard]] std::string_view getRemainingText() const { return rest_; }
  [[nodiscard]] bool isAtEnd() const { return rest_.empty(); }
  // The text from `start` to the end of the last token.
  [[nodiscard]] std::string_view getTextSince(std::string_view start) const;
  // The line of the next token. Takes time linear in the text consumed since the last call.
  std::size_t getLineNumber();

  // Continues with `span`, which is a view into the text.
  void setRemainingText(std::string_view span);
  std::string_view take(std::size_t bytes);
  // The letters, digits and underscores that come next.
  [[nodiscard]] std::string_view peekWord() const;
  // Whether `token` is next, ignoring case. A token that ends in a letter must end at a word
  // boundary.
  [[nodiscard]] bool isNext(std::string_view token) const;
  bool accept(std::string_view token);
  void expect(std::string_view token);
  std::size_t takeNumber(std::string_view description, std::size_t maxValue);

  [[noreturn]] void fail(std::string message, std::string_view sourceSpan) const;
  [[noreturn]] void failExpecting(std::string_view expected) const;

 private:
  void skipBlanks();
  void skipBlockComment();

  CommentStyle comments_;
  std::string_view text_;
  std::string_view rest_;
  const char* lastEnd_;
  std::string_view uncounted_;  // it starts on line `line_`
  std::size_t line_ = 1;
  std::size_t depth_ = 0;
};

}  // namespace tactus::detail::text
