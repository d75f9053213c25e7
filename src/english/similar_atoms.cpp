#include "english/similar_atoms.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/interning.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::english {
namespace {

// In shorter words, and in words with digits, a one-letter difference is deliberate.
constexpr std::size_t kMinTypoWordLength = 4;
constexpr std::size_t kMaxTypoNameLength = 80;

std::vector<std::string_view> splitWords(std::string_view name) {
  std::vector<std::string_view> words;
  for (std::size_t start = 0; start <= name.size();) {
    const std::size_t end = std::min(name.find_first_of("_ ", start), name.size());
    words.push_back(name.substr(start, end - start));
    start = end + 1;
  }
  return words;
}

bool hasDigit(std::string_view word) {
  return word.find_first_of("0123456789") != std::string_view::npos;
}

std::string_view getStem(std::string_view word) {
  for (const std::string_view suffix : {"ing", "ed", "s", "e"}) {
    if (word.ends_with(suffix) && word.size() > suffix.size() + 2)
      word.remove_suffix(suffix.size());
  }
  if (word.size() > 2 && word.back() == word[word.size() - 2] && !hasDigit(word))
    word.remove_suffix(1);
  return word;
}

std::string buildStemKey(std::span<const std::string_view> words) {
  constexpr auto kAuxiliaryVerbs =
      std::to_array<std::string_view>({"be", "been", "being", "has", "have", "gets", "becomes",
                                       "stays", "remains", "does", "was", "stay", "remain"});
  std::vector<std::string_view> stems;
  if (words.size() > 1 && words[0] == "in") words = words.subspan(1);
  for (const std::string_view word : words) {
    if (std::find(kAuxiliaryVerbs.begin(), kAuxiliaryVerbs.end(), word) == kAuxiliaryVerbs.end())
      stems.push_back(getStem(word));
  }
  if (std::none_of(stems.begin(), stems.end(), hasDigit)) std::sort(stems.begin(), stems.end());
  std::string key;
  for (const std::string_view stem : stems) key.append(" ").append(stem);
  return key;
}

// Similar names share a key: their stems, or the name with at most one letter deleted.
std::vector<std::string> buildSimilarityKeys(const std::string& name) {
  const std::vector<std::string_view> words = splitWords(name);
  std::string joined = name;
  std::erase(joined, '_');
  std::vector<std::string> keys{name, buildStemKey(words), "_" + joined};
  for (const std::string_view word : words) {
    if (word.size() < kMinTypoWordLength || hasDigit(word) || name.size() > kMaxTypoNameLength)
      continue;
    for (const char& letter : word)
      keys.push_back(std::string(name).erase(static_cast<std::size_t>(&letter - name.data()), 1));
  }
  return keys;
}

}  // namespace

std::vector<std::pair<std::size_t, std::size_t>> findSimilarAtoms(
    std::span<const std::string> atoms) {
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  base::HashMap<std::string, std::size_t> firstIndexByKey;
  for (std::size_t i = 0; i < atoms.size(); ++i) {
    for (std::string& key : buildSimilarityKeys(text::toLowerCase(atoms[i]))) {
      const std::size_t first = firstIndexByKey.try_emplace(std::move(key), i).first->second;
      if (first != i) pairs.emplace_back(first, i);
    }
  }
  base::makeSet(pairs);
  return pairs;
}

}  // namespace tactus::detail::english
