// Partitions formulas so that no two groups share an atom. Such groups can be decided separately:
// the product of their models is a model of all.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "base/ids.hpp"
#include "base/interning.hpp"
#include "logic/formula.hpp"
#include "sat/options.hpp"

namespace tactus::detail::sat {

class Independence {
 public:
  using Group = std::vector<std::size_t>;  // indices into the argument, in order

  // Whether two items can be in one prestate. If not, they may share atoms across groups.
  using CanCooccur = std::function<bool(std::size_t, std::size_t)>;

  Independence(const logic::FormulaManager& formulas, base::Budget& budget);

  // To keep the total work linear, it may return one group where there could be several. Equal
  // `items` always give equal groups.
  std::vector<Group> computeGroups(std::span<const logic::FormulaId> items,
                                   const CanCooccur& canCooccur = {});

  static Group makeIndexRange(std::size_t items);

 private:
  std::optional<std::span<const logic::AtomId>> getAtoms(logic::FormulaId f);

  // The items in which an atom occurs. When there are too many to compare, all count as
  // co-occurring.
  struct AtomUsers {
    std::size_t call = 0;
    std::vector<std::size_t> items;
    bool assumeCooccurrence = false;
  };

  const logic::FormulaManager& formulas_;
  base::Budget& budget_;
  SatOptions options_{budget_};
  base::HashMap<logic::FormulaId, std::optional<std::vector<logic::AtomId>>> atoms_;
  base::IdVector<logic::AtomId, AtomUsers> users_;
  std::size_t callCount_ = 0;
  std::size_t visitCount_ = 0;
};

}  // namespace tactus::detail::sat
