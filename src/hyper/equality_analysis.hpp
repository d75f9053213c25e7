// A relational invariant: for each word, which copies have equal values. BDDs then use the
// variables of one representative copy, so computations on public data cost no nodes.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "hyper/encoding.hpp"

namespace tactus::detail::hyper {

enum class EqualityInvariant : std::uint32_t {};

class EqualityAnalysis {
 public:
  explicit EqualityAnalysis(const Encoding& encoding);

  // All copies are equal, as in the initial state.
  EqualityInvariant buildAllEqual();
  // The equalities that `condition` implies.
  EqualityInvariant extractEqualities(const bdd::Bdd& condition);
  EqualityInvariant conjoin(EqualityInvariant a, EqualityInvariant b);
  EqualityInvariant disjoin(EqualityInvariant a, EqualityInvariant b);
  // Adds that copies which have just read equal public inputs agree on the variable that READL
  // wrote.
  EqualityInvariant propagateInputs(EqualityInvariant invariant, std::span<const Pc> pcs);
  // The postcondition of each copy's instruction, except those whose bits are set in `heldMask`.
  EqualityInvariant computePostcondition(EqualityInvariant before, std::span<const Pc> pcs,
                                         std::uint32_t heldMask);

  // Whether two copies are at branches whose conditions have the same value.
  [[nodiscard]] bool areInLockstep(EqualityInvariant invariant, std::span<const Pc> pcs,
                                   std::size_t firstCopy, std::size_t secondCopy) const;

  // Substitutes representatives in `states`. The result is equivalent wherever `invariant` holds.
  bdd::Bdd substituteRepresentatives(const bdd::Bdd& states, EqualityInvariant invariant);

 private:
  // For each word and copy, the first copy with the same value.
  using Representatives = std::vector<std::uint8_t>;

  template <class AreEqual>
  void partitionCopies(Representatives& representatives, std::size_t word, AreEqual areEqual) const;
  // Whether `value` is the same in both copies.
  [[nodiscard]] bool haveEqualOperands(EqualityInvariant invariant, const Cone& value,
                                       std::size_t firstCopy, std::size_t secondCopy) const;
  template <class AreEqual>
  EqualityInvariant buildPartition(AreEqual areEqual);
  [[nodiscard]] bool areEqual(EqualityInvariant invariant, std::size_t word, std::size_t firstCopy,
                              std::size_t secondCopy) const {
    return table_[invariant][word * copyCount_ + firstCopy] ==
           table_[invariant][word * copyCount_ + secondCopy];
  }

  const Encoding& encoding_;
  std::size_t copyCount_;
  std::size_t wordCount_;
  base::SequenceTable<EqualityInvariant, std::uint8_t> table_;
  // The variable that equals the low bits of the latest public input before each instruction.
  base::IdVector<Pc, std::optional<VariableId>> inputAliases_;
  base::HashMap<EqualityInvariant, std::unique_ptr<bdd::BddSubstitution>> substitutions_;
};

}  // namespace tactus::detail::hyper
