#include "text/spelling.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <format>
#include <limits>
#include <numeric>
#include <utility>

#include "text/utf8.hpp"

namespace tactus::detail::text {
namespace {

constexpr std::size_t kMaxComparedBytes = 32;

// The case-insensitive Levenshtein distance.
std::size_t computeEditDistance(std::string_view a, std::string_view b) {
  a = a.substr(0, kMaxComparedBytes);
  b = b.substr(0, kMaxComparedBytes);
  const auto foldCase = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
  std::array<std::size_t, kMaxComparedBytes + 1> row{};
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced = diagonal + (foldCase(c) == foldCase(b[j]) ? 0 : 1);
      diagonal = std::exchange(row[j + 1], std::min({replaced, row[j] + 1, row[j + 1] + 1}));
    }
  }
  return row[b.size()];
}

}  // namespace

std::string_view findNearestName(std::string_view name, std::size_t count,
                                 const std::function<std::string_view(std::size_t)>& knownNames) {
  std::pair nearest(std::numeric_limits<std::size_t>::max(), std::size_t{0});
  for (std::size_t i = 0; i < count; ++i)
    nearest = std::min(nearest, {computeEditDistance(name, knownNames(i)), i});
  return knownNames(nearest.second);
}

std::string formatUnknownName(std::string_view kind, std::string_view name, std::size_t count,
                              const std::function<std::string_view(std::size_t)>& knownNames) {
  const std::string unknown = std::format("unknown {} '{}'", kind, abbreviateText(name));
  if (count == 0) return std::format("{}; there are no {}s", unknown, kind);
  return std::format("{}; the nearest is '{}'", unknown,
                     abbreviateText(findNearestName(name, count, knownNames)));
}

}  // namespace tactus::detail::text
