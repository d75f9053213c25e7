#include "monitor/ternary_mdd.hpp"

#include <algorithm>
#include <vector>

#include "base/bottom_up.hpp"

namespace tactus::detail::monitor {

// The nodes of the constants have the least variable, so they never raise the top variable.
TernaryMdd::TernaryMdd(base::Budget& budget) : budget_(budget), nodes_(3) {}

TernaryId TernaryMdd::makeNode(std::size_t variable, const Branches& branches) {
  if (branches[0] == branches[1] && branches[1] == branches[2]) return branches[0];
  const auto [entry, isNew] = idsByNode_.try_emplace(Node(variable, branches));
  if (isNew) entry->second = nodes_.add(entry->first);
  return entry->second;
}

TernaryId TernaryMdd::makeVariable(std::size_t variable) {
  return makeNode(variable, {TernaryId::False, TernaryId::Unknown, TernaryId::True});
}

TernaryId TernaryMdd::negate(TernaryId f) {
  return selectBranch(f, {TernaryId::True, TernaryId::Unknown, TernaryId::False});
}

TernaryId TernaryMdd::conjoin(TernaryId f, TernaryId g) {
  if (f == TernaryId::False || g == TernaryId::True || f == g) return f;
  if (g == TernaryId::False || f == TernaryId::True) return g;
  const TernaryId ifUnknown =
      selectBranch(g, {TernaryId::False, TernaryId::Unknown, TernaryId::Unknown});
  return selectBranch(f, {TernaryId::False, ifUnknown, g});
}

TernaryId TernaryMdd::disjoin(TernaryId f, TernaryId g) {
  if (f == TernaryId::True || g == TernaryId::False || f == g) return f;
  if (g == TernaryId::True || f == TernaryId::False) return g;
  return negate(conjoin(negate(f), negate(g)));
}

std::size_t TernaryMdd::findTopVariable(const Selection& selection) const {
  std::size_t variable = nodes_[selection.first].first;
  for (const TernaryId branch : selection.second)
    variable = std::max(variable, nodes_[branch].first);
  return variable;
}

TernaryMdd::Selection TernaryMdd::getCofactor(Selection selection, std::size_t value) const {
  const std::size_t variable = findTopVariable(selection);
  const auto restrictFunction = [&](TernaryId& f) {
    if (!isConstant(f) && nodes_[f].first == variable) f = nodes_[f].second[value];
  };
  restrictFunction(selection.first);
  for (TernaryId& branch : selection.second) restrictFunction(branch);
  return selection;
}

TernaryId TernaryMdd::selectBranch(TernaryId condition, const Branches& branches) {
  const auto listCofactors = [&](const Selection& selection, std::vector<Selection>& cofactors) {
    for (std::size_t value = 0; value < branches.size() && !isConstant(selection.first); ++value)
      cofactors.push_back(getCofactor(selection, value));
  };
  return base::computeBottomUp({condition, branches}, selections_, budget_, listCofactors,
                               [&](const Selection& selection) {
                                 if (isConstant(selection.first))
                                   return selection.second[base::toIndex(selection.first)];
                                 Branches results = {};
                                 for (std::size_t value = 0; value < results.size(); ++value)
                                   results[value] = selections_.at(getCofactor(selection, value));
                                 return makeNode(findTopVariable(selection), results);
                               });
}

TernaryId TernaryMdd::substitute(TernaryId f, std::span<const TernaryId> replacements,
                                 SubstitutionCache& cache) {
  const auto listBranches = [&](TernaryId g, std::vector<TernaryId>& branches) {
    if (!isConstant(g)) base::append(branches, nodes_[g].second);
  };
  return base::computeBottomUp(f, cache, budget_, listBranches, [&](TernaryId g) {
    if (isConstant(g)) return g;
    auto [variable, branches] = nodes_[g];
    for (TernaryId& branch : branches) branch = cache.at(branch);
    return selectBranch(replacements[variable], branches);
  });
}

}  // namespace tactus::detail::monitor
