#include "monitor/atom_lookup.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>

#include "text/utf8.hpp"

namespace tactus::detail::monitor {
namespace {

// Keeps the search for an embedded atom linear in the length of the token.
constexpr std::size_t kMaxEmbeddedWords = 16;

std::string getFirstSegment(const std::string& name) {
  return name.substr(0, name.find('_'));
}

// Invalid UTF-8 is returned unchanged.
std::string applyNfkcCasefold(std::string_view text) {
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
      // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the enumerators are flags
      static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                                     UTF8PROC_CASEFOLD | UTF8PROC_IGNORE));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(bytes, std::free);
  if (size == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
  return size < 0 ? std::string(text) : std::string(bytes, bytes + size);
}

// Variation selectors are marks and Hangul fillers are letters, but both are invisible.
bool isWordCharacter(std::optional<char32_t> code) {
  return code == U'_' ||
         (code && text::isLetterOrDigit(*code) &&
          utf8proc_get_property(static_cast<utf8proc_int32_t>(*code))->ignorable == 0);
}

// A hyphen joins two words, except after a number such as the end of a timestamp.
std::size_t getWordLength(std::string_view text) {
  std::size_t length = 0;
  bool isNumber = true;
  while (length < text.size()) {
    const auto [code, byteCount] = text::decodeFirstCharacter(text.substr(length));
    const bool isInnerHyphen =
        code == U'-' && !isNumber && length + 1 < text.size() &&
        isWordCharacter(text::decodeFirstCharacter(text.substr(length + 1)).code);
    if (!isInnerHyphen && !isWordCharacter(code)) break;
    isNumber = isNumber && code >= U'0' && code <= U'9';
    length += byteCount;
  }
  return length;
}

// `text` starts with ESC. The grammar is that of ECMA-48, sections 5.3 to 5.6.
std::size_t getEscapeSequenceLength(std::string_view text) {
  if (text.starts_with("\x1B]")) {  // a control string, which ends with BEL or with ESC and `\`
    const std::size_t terminator = text.find_first_of("\a\x1B", 2);
    if (terminator != std::string_view::npos)
      return terminator + (text[terminator] == '\a' ? 1 : 0);
  }
  const bool isControlSequence = text.starts_with("\x1B[");
  const char lastParameterByte = isControlSequence ? '?' : '/';
  std::size_t length = isControlSequence ? 2 : 1;
  while (length < text.size() && text[length] >= ' ' && text[length] <= lastParameterByte) ++length;
  const bool hasFinalByte = length < text.size() && text[length] >= '0' && text[length] <= '~';
  return hasFinalByte ? length + 1 : length;
}

}  // namespace

AtomLookup::AtomLookup(const logic::FormulaManager& formulas) {
  for (const logic::AtomId atom : base::makeIdRange<logic::AtomId>(formulas.getAtomCount())) {
    const std::string_view name = formulas.getName(atom);
    hasNonAsciiAtom_ = hasNonAsciiAtom_ || !isAsciiText(name);
    atomsByName_.emplace(text::normalizeUnicode(name), atom);
    const auto [entry, isNew] = atomsByFoldedName_.try_emplace(foldName(name), atom);
    if (!isNew) entry->second.reset();
    std::string key;
    for (const std::string& word : splitWords(name))
      key.append(key.empty() ? "" : "_").append(word);
    firstSegments_.insert(getFirstSegment(key));
    atomsByWords_.emplace(std::move(key), atom);
  }
}

std::optional<logic::AtomId> AtomLookup::findAtom(std::string_view name) const {
  if (const auto exact = atomsByName_.find(text::normalizeUnicode(name));
      exact != atomsByName_.end())
    return exact->second;
  const auto folded = atomsByFoldedName_.find(foldName(name));
  return folded == atomsByFoldedName_.end() ? std::nullopt : folded->second;
}

std::optional<logic::AtomId> AtomLookup::findEmbeddedAtom(
    const std::vector<std::string>& words) const {
  for (std::size_t first = 0; first < words.size(); ++first) {
    if (!firstSegments_.contains(getFirstSegment(words[first]))) continue;
    std::string key;
    for (std::size_t i = first; i < std::min(words.size(), first + kMaxEmbeddedWords); ++i) {
      key += words[i];
      if (const auto entry = atomsByWords_.find(key); entry != atomsByWords_.end())
        return entry->second;
      key += '_';
    }
  }
  return std::nullopt;
}

std::string foldName(std::string_view name) {
  std::string folded = isAsciiText(name) ? std::string(name) : applyNfkcCasefold(name);
  std::erase(folded, '\r');
  for (char& c : folded) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    if (c == ' ' || c == '-' || c == '\n') c = '_';
  }
  return folded;
}

std::vector<std::string> splitWords(std::string_view text) {
  std::vector<std::string> words;
  while (!text.empty()) {
    const std::size_t length = getWordLength(text);
    if (length > 0) words.push_back(foldName(text.substr(0, length)));
    text.remove_prefix(length > 0 ? length : text::decodeFirstCharacter(text).bytes);
  }
  return words;
}

std::string stripFormatting(std::string_view text, std::string_view escapeReplacement) {
  std::string stripped;
  while (!text.empty()) {
    const auto [code, byteCount] = text::decodeFirstCharacter(text);
    if (code == U'\x1B') {
      text.remove_prefix(getEscapeSequenceLength(text));
      stripped += escapeReplacement;
      continue;
    }
    const bool isNonAsciiSpace =
        code && *code >= 0x80 &&
        (text::isSpace(*code) ||
         utf8proc_category(static_cast<utf8proc_int32_t>(*code)) == UTF8PROC_CATEGORY_ZS);
    stripped += isNonAsciiSpace ? " " : text.substr(0, byteCount);
    text.remove_prefix(byteCount);
  }
  return stripped;
}

std::string blankStoredColourCodes(std::string_view text) {
  std::string blanked;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::size_t end = text[i] == '[' ? text.find_first_not_of("0123456789;", i + 1) : i;
    if (end == i || end == std::string_view::npos || (text[end] != 'm' && text[end] != 'K')) {
      blanked += text[i];
      continue;
    }
    if (blanked.ends_with("ESC")) blanked.resize(blanked.size() - 3);
    blanked += ' ';
    i = end;
  }
  return blanked;
}

bool isAsciiText(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

}  // namespace tactus::detail::monitor
