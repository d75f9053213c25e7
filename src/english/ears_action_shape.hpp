// Finds the parts of an EARS action that could take a condition or a timing of their own.
#pragma once

#include "english/tokenizer.hpp"

namespace tactus::detail::english {

struct ActionShape {
  bool hasSupplement = false;      // after a colon, a dash, or a comma that is not in a list
  bool hasPurpose = false;         // "to avoid a restart"
  bool hasParticiple = false;      // "the samples received"
  bool hasGerund = false;          // "a latch preventing a restart"
  bool hasConjunct = false;        // after "and" or "or"
  bool hasSecondVerb = false;      // a conjunct starts with a known verb
  bool mayHaveSecondVerb = false;  // or with a word that may be one
};

ActionShape analyzeAction(Tokens action);

}  // namespace tactus::detail::english
