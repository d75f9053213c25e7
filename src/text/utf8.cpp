#include "text/utf8.hpp"

#include <utf8proc.h>
#include <boost/nowide/utf/utf.hpp>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <iterator>
#include <memory>
#include <new>

#include "text/input_error.hpp"

namespace tactus::detail::text {
namespace {

std::string mapUnicode(std::string_view text, utf8proc_option_t form) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; }))
    return std::string(text);
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | form));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(bytes, std::free);
  if (size == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
  return size < 0 ? std::string(text) : std::string(bytes, bytes + size);
}

}  // namespace

Character decodeFirstCharacter(std::string_view text) {
  if (const auto byte = static_cast<unsigned char>(text[0]); byte < 0x80) return {.code = byte};
  namespace utf = boost::nowide::utf;
  const char* end = text.data();
  const utf::code_point code = utf::utf_traits<char>::decode(end, text.data() + text.size());
  if (code == utf::illegal || code == utf::incomplete) return {};
  return {.code = code, .bytes = static_cast<std::size_t>(end - text.data())};
}

std::string_view getFirstCharacters(std::string_view text, std::size_t count) {
  std::size_t bytes = 0;
  for (; count > 0 && bytes < text.size(); --count) {
    bytes += decodeFirstCharacter(text.substr(bytes)).bytes;
  }
  return text.substr(0, bytes);
}

std::size_t countCharacters(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(decodeFirstCharacter(text).bytes);
  return count;
}

std::string_view stripByteOrderMark(std::string_view text) {
  constexpr std::string_view kMark = "\uFEFF";
  return text.starts_with(kMark) ? text.substr(kMark.size()) : text;
}

std::string_view stripLeadingSpaces(std::string_view text) {
  while (!text.empty()) {
    const auto [code, bytes] = decodeFirstCharacter(text);
    if (!code || !isSpace(*code)) break;
    text.remove_prefix(bytes);
  }
  return text;
}

bool isLetterOrDigit(char32_t code) {
  if (code < 0x80) return std::isalnum(static_cast<int>(code)) != 0;
  // Letters, the marks that combine with them, decimal digits and numerals are consecutive.
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NL;
}

std::string toLowerCase(std::string_view text) {
  std::string lower;
  while (!text.empty()) {
    const auto [code, bytes] = decodeFirstCharacter(text);
    if (code) {
      boost::nowide::utf::utf_traits<char>::encode(
          static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(*code))),
          std::back_inserter(lower));
    } else {
      lower += text[0];
    }
    text.remove_prefix(bytes);
  }
  return lower;
}

std::string normalizeUnicode(std::string_view text) {
  return mapUnicode(text, UTF8PROC_COMPOSE);
}

std::string decomposeUnicode(std::string_view text) {
  return mapUnicode(text, UTF8PROC_DECOMPOSE);
}

std::string_view getLeadingIdentifier(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size()) {
    const auto [code, bytes] = decodeFirstCharacter(text.substr(length));
    if (!code || (*code != U'_' && !isLetterOrDigit(*code))) break;
    length += bytes;
  }
  return text.substr(0, length);
}

std::string_view takeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of(kLineEnds));
  text.remove_prefix(line.size());
  text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
  return line;
}

std::string makePrintable(std::string_view text) {
  std::string visible;
  while (!text.empty()) {
    const auto [code, bytes] = decodeFirstCharacter(text);
    if (code == U'\t') {
      visible += ' ';
    } else if (!code || *code < U' ' || (*code >= 0x7F && *code < 0xA0) || *code == 0xFFFE ||
               *code == 0xFFFF) {
      visible += "\uFFFD";
    } else {
      visible += text.substr(0, bytes);
    }
    text.remove_prefix(bytes);
  }
  return visible;
}

std::string quoteString(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += c;
  }
  return result + '"';
}

std::optional<std::string> takeQuotedString(std::string_view& rest, std::string_view closer) {
  std::string text;
  for (; !rest.starts_with(closer); rest.remove_prefix(1)) {
    if (rest.empty() || isLineEnd(rest[0])) return std::nullopt;
    if (rest.starts_with("\\\"") || rest.starts_with("\\\\")) rest.remove_prefix(1);
    text += rest[0];
  }
  rest.remove_prefix(closer.size());
  return text;
}

std::string takeQuotedName(std::string_view& rest, std::string_view closer, std::string_view start,
                           std::string_view text) {
  std::string_view inside = rest;
  std::optional<std::string> name = takeQuotedString(rest, closer);
  for (; inside.data() < rest.data(); inside.remove_prefix(decodeFirstCharacter(inside).bytes)) {
    if (decodeFirstCharacter(inside).code.value_or(0) == 0)
      throw InputError("this is not UTF-8 text; save it as UTF-8", text, inside);
  }
  if (!name) throw InputError("this quotation mark is never closed", text, start);
  if (name->empty()) throw InputError("a name cannot be empty", text, start);
  return std::move(*name);
}

std::string formatOnOneLine(std::string_view text, std::size_t maxLength) {
  std::string line;
  for (text = stripLeadingSpaces(text); !text.empty() && maxLength > 0; --maxLength) {
    const std::string_view after = stripLeadingSpaces(text);
    const std::string_view character = getFirstCharacters(text, 1);
    line += after.size() < text.size() ? " " : character;
    text = after.size() < text.size() ? after : text.substr(character.size());
  }
  return makePrintable(line) + (text.empty() ? "" : "...");
}

std::string abbreviateText(std::string_view text) {
  constexpr std::size_t kMaxQuotedLength = 40;
  const std::string_view visible = getFirstCharacters(text, kMaxQuotedLength);
  return makePrintable(visible) + (visible.size() < text.size() ? "..." : "");
}

}  // namespace tactus::detail::text
