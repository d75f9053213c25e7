// Memoised post-order traversal of a DAG. The stack is explicit, since formulas nest 100,000 levels
// deep.
#pragma once

#include <utility>
#include <vector>

#include "base/budget.hpp"

namespace tactus::detail::base {

// Computes and returns `memo[root]`. `listDependencies(key, out)` appends the keys on which the
// value of `key` depends. `compute(key)` returns that value once all of them are in `memo`.
template <class Memo, class ListDependencies, class Compute>
const typename Memo::mapped_type& computeBottomUp(const typename Memo::key_type& root, Memo& memo,
                                                  Budget& budget, ListDependencies listDependencies,
                                                  Compute compute) {
  using Key = typename Memo::key_type;
  if (const auto entry = memo.find(root); entry != memo.end()) return entry->second;
  std::vector<std::pair<Key, bool>> stack{{root, false}};
  std::vector<Key> dependencies;
  while (!stack.empty()) {
    budget.poll();
    const auto [key, isExpanded] = stack.back();
    if (isExpanded) {
      stack.pop_back();
      auto value = compute(key);
      memo.emplace(key, std::move(value));
    } else if (memo.contains(key)) {
      stack.pop_back();
    } else {
      stack.back().second = true;
      dependencies.clear();
      listDependencies(key, dependencies);
      for (auto dependency = dependencies.rbegin(); dependency != dependencies.rend();
           ++dependency) {
        stack.emplace_back(*dependency, false);
      }
    }
  }
  return memo.at(root);
}

}  // namespace tactus::detail::base
