#include "sat/tableau/independence.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "logic/substitution.hpp"

namespace tactus::detail::sat {
namespace {

// A union-find forest in which the root of a group is its first item.
class Partition {
 public:
  explicit Partition(std::size_t items) : parents_(Independence::makeIndexRange(items)) {}

  bool areUnited(std::size_t a, std::size_t b) { return findRoot(a) == findRoot(b); }
  void unite(std::size_t a, std::size_t b) {
    const auto [first, second] = std::minmax({findRoot(a), findRoot(b)});
    parents_[second] = first;
  }

  std::vector<Independence::Group> computeGroups() {
    std::vector<Independence::Group> found;
    std::vector<std::size_t> groupOfRoot(parents_.size());
    for (std::size_t item = 0; item < parents_.size(); ++item) {
      if (findRoot(item) == item) {
        groupOfRoot[item] = found.size();
        found.emplace_back();
      }
      found[groupOfRoot[findRoot(item)]].push_back(item);
    }
    return found;
  }

 private:
  std::size_t findRoot(std::size_t item) {
    for (; parents_[item] != item; item = parents_[item]) parents_[item] = parents_[parents_[item]];
    return item;
  }

  std::vector<std::size_t> parents_;
};

}  // namespace

Independence::Independence(const logic::FormulaManager& formulas, base::Budget& budget)
    : formulas_(formulas), budget_(budget) {}

std::vector<Independence::Group> Independence::computeGroups(
    std::span<const logic::FormulaId> items, const CanCooccur& canCooccur) {
  ++callCount_;
  Partition partition(items.size());
  for (std::size_t item = 0; items.size() > 1 && item < items.size(); ++item) {
    budget_.poll();
    const auto atoms = getAtoms(items[item]);
    if (!atoms) return {makeIndexRange(items.size())};
    for (const logic::AtomId atom : *atoms) {
      AtomUsers& users = users_.getOrGrow(atom);
      if (std::exchange(users.call, callCount_) != callCount_) {
        users.items.assign(1, item);
        users.assumeCooccurrence = !canCooccur;
        continue;
      }
      users.assumeCooccurrence =
          users.assumeCooccurrence ||
          users.items.size() >= options_.getValue("split.max-compared-users");
      for (const std::size_t other : users.items) {
        if (!partition.areUnited(other, item) &&
            (users.assumeCooccurrence || canCooccur(other, item)))
          partition.unite(other, item);
      }
      if (users.assumeCooccurrence) users.items.clear();
      users.items.push_back(item);
    }
  }
  return partition.computeGroups();
}

Independence::Group Independence::makeIndexRange(std::size_t items) {
  Group all(items);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::optional<std::span<const logic::AtomId>> Independence::getAtoms(logic::FormulaId f) {
  const auto [entry, isNew] = atoms_.try_emplace(f);
  if (isNew && visitCount_ <= options_.getValue("split.base-visits") +
                                  options_.getValue("split.visits-per-formula") * formulas_.size() +
                                  options_.getValue("split.visits-per-call") * callCount_) {
    const logic::LiteralOccurrences found = logic::collectLiterals(formulas_, f, budget_);
    visitCount_ += found.subformulaCount;
    entry->second = logic::collectAtoms(formulas_, found.literals);
  }
  return entry->second;
}

}  // namespace tactus::detail::sat
