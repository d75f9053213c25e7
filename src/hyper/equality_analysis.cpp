#include "hyper/equality_analysis.hpp"

#include <algorithm>
#include <utility>

#include "bdd/reduction.hpp"

namespace tactus::detail::hyper {
namespace {

// A substitution takes memory for every BDD variable.
constexpr std::size_t kMaxCachedSubstitutions = 1024;

// For each instruction, the variable that all its predecessors write with READL, if there is one.
base::IdVector<Pc, std::optional<VariableId>> findInputAliases(const Program& program) {
  base::IdVector<Pc, std::optional<VariableId>> aliases(program.code.size());
  for (const Instruction& instruction : program.code) {
    if (instruction.isPublicRead()) aliases[instruction.next] = instruction.variable;
  }
  for (const Instruction& instruction : program.code) {
    if (!instruction.isPublicRead() || !instruction.index.empty() ||
        aliases[instruction.next] != instruction.variable)
      aliases[instruction.next].reset();
    if (instruction.isBranch()) aliases[instruction.otherwise].reset();
  }
  return aliases;
}

}  // namespace

EqualityAnalysis::EqualityAnalysis(const Encoding& encoding)
    : encoding_(encoding),
      copyCount_(encoding.getCopies().size()),
      wordCount_(encoding.getProgram().words.size()) {
  if (encoding.getProgram().inputHistory) inputAliases_ = findInputAliases(encoding.getProgram());
}

template <class AreEqual>
void EqualityAnalysis::partitionCopies(Representatives& representatives, std::size_t word,
                                       AreEqual areEqual) const {
  const bool isInSlice = !encoding_.getSlice().bitIndices[base::toId<WordId>(word)].empty();
  for (std::size_t copy = 0; copy < copyCount_; ++copy) {
    std::uint8_t representative = 0;
    while (isInSlice && representative < copy && !areEqual(representative, copy)) ++representative;
    representatives[word * copyCount_ + copy] = representative;
  }
}

template <class AreEqual>
EqualityInvariant EqualityAnalysis::buildPartition(AreEqual areEqual) {
  Representatives representatives(wordCount_ * copyCount_);
  for (std::size_t word = 0; word < wordCount_; ++word)
    partitionCopies(representatives, word, [&](std::size_t firstCopy, std::size_t secondCopy) {
      return areEqual(word, firstCopy, secondCopy);
    });
  return table_.intern(representatives);
}

EqualityInvariant EqualityAnalysis::buildAllEqual() {
  return table_.intern(Representatives(wordCount_ * copyCount_));
}

EqualityInvariant EqualityAnalysis::extractEqualities(const bdd::Bdd& condition) {
  const std::vector<bdd::BddVariable> support = condition.computeSupport();
  return buildPartition([&](std::size_t index, std::size_t firstCopy, std::size_t secondCopy) {
    const auto word = base::toId<WordId>(index);
    const std::vector<std::size_t>& bitIndices = encoding_.getSlice().bitIndices[word];
    std::vector<bdd::Bdd> equalities;
    for (const std::size_t bitIndex : bitIndices) {
      const BitId bit = encoding_.getProgram().getBit(word, bitIndex);
      const Signal left{base::toId<CopyId>(firstCopy), bit};
      if (!base::setContains(support, encoding_.getVariable(left))) return false;
      equalities.push_back(~(encoding_.makeLiteral(left) ^
                             encoding_.makeLiteral({base::toId<CopyId>(secondCopy), bit})));
    }
    // The copies' bits are interleaved, so the conjunction has linear size.
    return condition.implies(bdd::conjoinAll(std::move(equalities)));
  });
}

EqualityInvariant EqualityAnalysis::disjoin(EqualityInvariant a, EqualityInvariant b) {
  if (a == b) return a;
  return buildPartition([&](std::size_t word, std::size_t firstCopy, std::size_t secondCopy) {
    return areEqual(a, word, firstCopy, secondCopy) && areEqual(b, word, firstCopy, secondCopy);
  });
}

EqualityInvariant EqualityAnalysis::conjoin(EqualityInvariant a, EqualityInvariant b) {
  Representatives representatives(table_[a].begin(), table_[a].end());
  for (std::size_t start = 0; start < representatives.size(); start += copyCount_) {
    const std::span<std::uint8_t> row = std::span(representatives).subspan(start, copyCount_);
    for (std::size_t copy = 0; copy < copyCount_; ++copy) {
      const auto [first, second] = std::minmax({row[copy], row[table_[b][start + copy]]});
      std::replace(row.begin(), row.end(), second, first);
    }
  }
  return table_.intern(representatives);
}

bool EqualityAnalysis::haveEqualOperands(EqualityInvariant invariant, const Cone& value,
                                         std::size_t firstCopy, std::size_t secondCopy) const {
  return !value.hasChoice && std::ranges::all_of(value.words, [&](WordId word) {
    return areEqual(invariant, base::toIndex(word), firstCopy, secondCopy);
  });
}

bool EqualityAnalysis::areInLockstep(EqualityInvariant invariant, std::span<const Pc> pcs,
                                     std::size_t firstCopy, std::size_t secondCopy) const {
  const base::IdVector<Pc, Slice::Step>& steps = encoding_.getSlice().steps;
  const Cone* condition = steps[pcs[firstCopy]].condition;
  return condition != nullptr && condition == steps[pcs[secondCopy]].condition &&
         haveEqualOperands(invariant, *condition, firstCopy, secondCopy);
}

EqualityInvariant EqualityAnalysis::propagateInputs(EqualityInvariant invariant,
                                                    std::span<const Pc> pcs) {
  const Program& program = encoding_.getProgram();
  if (!program.inputHistory ||
      std::ranges::none_of(pcs, [&](Pc pc) { return inputAliases_[pc].has_value(); }))
    return invariant;
  const WordId latest = program.variables[program.inputHistory->values[0]].firstWord;
  return conjoin(invariant, buildPartition([&](std::size_t word, std::size_t firstCopy,
                                               std::size_t secondCopy) {
                   const VariableId variable = program.words[base::toId<WordId>(word)].variable;
                   return inputAliases_[pcs[firstCopy]] == variable &&
                          inputAliases_[pcs[secondCopy]] == variable &&
                          areEqual(invariant, base::toIndex(latest), firstCopy, secondCopy);
                 }));
}

EqualityInvariant EqualityAnalysis::computePostcondition(EqualityInvariant before,
                                                         std::span<const Pc> pcs,
                                                         std::uint32_t heldMask) {
  const Slice& slice = encoding_.getSlice();
  const auto findValue = [&](std::size_t copy, WordId word) {
    return ((heldMask >> copy) & 1U) == 0 ? slice.findValue(pcs[copy], word) : nullptr;
  };
  Representatives representatives(table_[before].begin(), table_[before].end());
  for (const Pc pc : pcs) {
    for (const Slice::Update& update : slice.steps[pc].updates) {
      const std::size_t word = base::toIndex(update.target);
      partitionCopies(representatives, word, [&](std::size_t firstCopy, std::size_t secondCopy) {
        const Cone* value = findValue(firstCopy, update.target);
        if (value != findValue(secondCopy, update.target)) return false;
        return value == nullptr ? areEqual(before, word, firstCopy, secondCopy)
                                : haveEqualOperands(before, *value, firstCopy, secondCopy);
      });
    }
  }
  return table_.intern(representatives);
}

bdd::Bdd EqualityAnalysis::substituteRepresentatives(const bdd::Bdd& states,
                                                     EqualityInvariant invariant) {
  if (states.isConstant()) return states;
  if (substitutions_.size() > kMaxCachedSubstitutions) substitutions_.clear();
  std::unique_ptr<bdd::BddSubstitution>& substitution = substitutions_[invariant];
  if (substitution) return (*substitution)(states);
  bdd::BddAssignments assignments;
  for (const BitId bit : encoding_.getSlice().bits) {
    for (std::size_t copy = 1; copy < copyCount_; ++copy) {
      const std::size_t representative =
          table_[invariant][base::toIndex(encoding_.getProgram().owners[bit]) * copyCount_ + copy];
      if (representative == copy) continue;
      assignments.emplace_back(encoding_.getVariable({base::toId<CopyId>(copy), bit}),
                               encoding_.makeLiteral({base::toId<CopyId>(representative), bit}));
    }
  }
  substitution =
      std::make_unique<bdd::BddSubstitution>(encoding_.getManager(), std::move(assignments));
  return (*substitution)(states);
}

}  // namespace tactus::detail::hyper
