#include "monitor/ambiguity_tracker.hpp"

#include <algorithm>
#include <cstddef>

#include "logic/normal_form.hpp"
#include "logic/substitution.hpp"
#include "logic/words.hpp"
#include "monitor/atom_lookup.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::monitor {
namespace {

// False if the word that has `operand` is in quotes, or the syntax does not split words.
bool isRejectedOperand(const logic::AmbiguousWords& words, std::string_view operand) {
  try {
    words.rejectAmbiguousAtom(operand);
    return false;
  } catch (const text::InputError&) {
    return true;
  }
}

bool hasLookaheadOperator(const logic::WordSplit& split) {
  const char* start = split.word.data();
  for (const std::string_view atom : split.atoms) {
    if (std::string_view(start, atom.data()).find_first_of("FX") != std::string_view::npos)
      return true;
    start = atom.data() + atom.size();
  }
  return false;
}

}  // namespace

AmbiguityTracker::AmbiguityTracker(logic::FormulaManager& formulas,
                                   std::span<const logic::Requirement> requirements,
                                   const logic::AmbiguousWords& words, base::Budget& budget)
    : words_(words) {
  if (words.empty()) return;
  for (const logic::AtomId word : base::makeIdRange<logic::AtomId>(formulas.getAtomCount())) {
    budget.check();
    for (const logic::WordSplit& split :
         logic::listWordSplits(formulas.getName(word), logic::Logic::Linear)) {
      if (!hasLookaheadOperator(split) || !isRejectedOperand(words, split.atoms.back())) continue;
      pendingWords_.insert(word);
      const std::string_view operand = split.atoms.back();
      operandsByFoldedName_.try_emplace(foldName(operand), Operand{std::string(operand), word});
    }
  }
  if (pendingWords_.empty()) return;
  atomsByRequirement_.reserve(requirements.size());
  for (const logic::Requirement& requirement : requirements) {
    const logic::FormulaId formula =
        logic::toExtendedNormalForm(formulas, requirement.formula, false, budget);
    atomsByRequirement_.push_back(
        logic::collectAtoms(formulas, logic::collectLiterals(formulas, formula, budget).literals));
  }
}

void AmbiguityTracker::recordName(std::string_view name, std::optional<logic::AtomId> atom) {
  if (atom) {
    pendingWords_.erase(*atom);
  } else {
    words_.rejectAmbiguousAtom(name);
  }
  if (pendingWords_.empty()) return;
  const auto entry = operandsByFoldedName_.find(foldName(name));
  if (entry != operandsByFoldedName_.end() && pendingWords_.contains(entry->second.word))
    words_.rejectAmbiguousAtom(entry->second.name);
}

bool AmbiguityTracker::isVerdictProvisional(const ActiveStates& activeStates) const {
  if (pendingWords_.empty()) return false;
  const auto isPending = [&](logic::AtomId atom) { return pendingWords_.contains(atom); };
  for (std::size_t i = 0; i < activeStates.size(); ++i) {
    const bool isViolated = base::setContains(activeStates[i], logic::kTrue);
    if (isViolated && std::ranges::none_of(atomsByRequirement_[i], isPending)) return false;
  }
  return true;
}

}  // namespace tactus::detail::monitor
