// Minimal subsets under a predicate whose answer is known.
#include "base/minimal_subset.hpp"

#include <gtest/gtest.h>

#include "base/ids.hpp"
#include "helpers/property.hpp"

namespace tactus::detail::test {
namespace {

TEST(MinimalSubset, ContainsExactlyTheRequiredItems) {
  checkProperty(200, [] {
    std::vector<std::size_t> items;
    std::vector<std::size_t> needed;
    const std::size_t spacing = 1 + generateBelow(8);
    for (const std::size_t count = generateBelow(60); items.size() < count;) {
      if (generateBelow(spacing) == 0) needed.push_back(items.size());
      items.push_back(items.size());
    }
    require(base::findMinimalSubset(
                items, [&](const auto& candidate) { return base::isSubset(needed, candidate); }) ==
                needed,
            "the subset");
  });
}

}  // namespace
}  // namespace tactus::detail::test
