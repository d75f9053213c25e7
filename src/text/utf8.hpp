// UTF-8 decoding, character classes, normalization and quoting, shared by all parsers.
#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace tactus::detail::text {

inline constexpr std::string_view kLineEnds = "\r\n";

constexpr bool isLineEnd(char c) {
  return c == '\n' || c == '\r';
}

struct Character {
  std::optional<char32_t> code;  // nullopt for invalid UTF-8
  std::size_t bytes = 1;
};

// `text` must not be empty.
Character decodeFirstCharacter(std::string_view text);
std::string_view getFirstCharacters(std::string_view text, std::size_t count);
std::size_t countCharacters(std::string_view text);

std::string_view stripByteOrderMark(std::string_view text);

// Includes the no-break, thin and zero-width spaces of text pasted from typeset documents.
constexpr bool isSpace(char32_t code) {
  return code == U' ' || (code >= U'\t' && code <= U'\r') || code == 0xA0 ||
         (code >= 0x2000 && code <= 0x200B) || code == 0x202F || code == 0xFEFF;
}
std::string_view stripLeadingSpaces(std::string_view text);

// Includes the letters and digits of all Unicode scripts.
bool isLetterOrDigit(char32_t code);
std::string toLowerCase(std::string_view text);
// Unicode normalization form C, in which composed and decomposed accents are the same bytes.
// Invalid UTF-8 is returned unchanged.
std::string normalizeUnicode(std::string_view text);
// Normalization form D, in which each accent is a character of its own.
std::string decomposeUnicode(std::string_view text);

// The letters, digits and underscores at the start.
std::string_view getLeadingIdentifier(std::string_view text);

// Removes the first line and its end from `text`, and returns the line.
std::string_view takeLine(std::string_view& text);

// Reads a little-endian number from unaligned `bytes`.
template <class Number>
Number loadBytes(const char* bytes) {
  static_assert(std::endian::native == std::endian::little);
  Number number = 0;
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

// `text`, character for character, with nothing in it that a terminal would act on.
std::string makePrintable(std::string_view text);

// Encloses `text` in quotation marks, and escapes its quotation marks and backslashes.
std::string quoteString(std::string_view text);
// The inverse of `quoteString`. `rest` starts after the opening quotation mark, and is advanced
// past `closer`. Returns nullopt if the line has no `closer`.
std::optional<std::string> takeQuotedString(std::string_view& rest, std::string_view closer);
// Like `takeQuotedString`, for a name in `text` whose opening quotation mark is at `start`. Throws
// `InputError`.
std::string takeQuotedName(std::string_view& rest, std::string_view closer, std::string_view start,
                           std::string_view text);

// Makes `text` printable, collapses white space, and truncates it to `maxLength` characters.
std::string formatOnOneLine(std::string_view text, std::size_t maxLength);

// The start of `text`, printable and short enough to quote in a message.
std::string abbreviateText(std::string_view text);

template <class Strings>
std::string joinStrings(const Strings& strings, std::string_view separator) {
  std::string text;
  std::string_view pendingSeparator;
  for (const auto& item : strings)
    text.append(std::exchange(pendingSeparator, separator)).append(item);
  return text;
}

}  // namespace tactus::detail::text
