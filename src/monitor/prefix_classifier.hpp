// Classifies a trace as a good prefix, a bad prefix or neither (Kupferman and Vardi), from its
// active states, with a satisfiability solver. So it detects a conflict between requirements before
// any one of them is violated.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "logic/normal_form.hpp"
#include "logic/requirement.hpp"
#include "monitor/active_states.hpp"
#include "tactus/outcome.hpp"

namespace tactus::detail::monitor {

struct ViolationCause {
  std::vector<std::size_t> requirements;
  bool isJoint = false;  // none of them fails alone
};

class PrefixClassifier {
 public:
  // If `isSatisfiable` is empty, only a state that is a constant is conclusive.
  PrefixClassifier(logic::FormulaManager& formulas, logic::IsSatisfiable isSatisfiable,
                   base::Budget& budget);

  // Returns `Holds`, `Fails` or `Open`.
  Verdict classifyPrefix(const ActiveStates& activeStates);
  // `activeStates` must be those of a bad prefix.
  ViolationCause findViolationCause(const ActiveStates& activeStates);
  // Whether some suffix satisfies none of `activeStates`, and so satisfies their requirements.
  bool hasSatisfyingSuffix(std::vector<logic::FormulaId> activeStates);

 private:
  bool isStateSatisfiable(logic::FormulaId activeState);
  bool areNegationsSatisfiable(std::span<const logic::FormulaId> activeStates);

  logic::IsSatisfiable isSatisfiable_;
  logic::Negator negation_;
  base::HashMap<logic::FormulaId, bool> satisfiabilityCache_;
  std::vector<logic::FormulaId> falsifiableStates_;  // a set of states that one suffix falsifies
};

}  // namespace tactus::detail::monitor
