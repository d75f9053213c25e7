// Computes the next steps after which the requirements would be unsatisfiable.
#pragma once

#include <cstddef>
#include <vector>

#include "automata/bdd_dictionary.hpp"
#include "monitor/prefix_classifier.hpp"

namespace tactus::detail::monitor {

struct Restrictions {
  struct Restriction {
    bdd::Bdd forbidden;
    std::vector<std::size_t> requirements;  // that the step would make unsatisfiable
    bdd::Bdd forbiddenAlone;                // by one of several requirements alone
  };

  std::vector<Restriction> list;
  // There can be exponentially many conflicts between several requirements, so their enumeration is
  // bounded.
  bool isComplete = true;
};

// The verdict for `activeStates` must be `Open`.
Restrictions computeRestrictions(const ActiveStates& activeStates, logic::FormulaManager& formulas,
                                 automata::BddDictionary& alphabet, PrefixClassifier& classifier,
                                 base::Budget& budget);

}  // namespace tactus::detail::monitor
