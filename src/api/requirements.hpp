// Specifications in either language, and the `sat` engine for the jobs that ask it about them.
#pragma once

#include <vector>

#include "base/budget.hpp"
#include "logic/ambiguous_words.hpp"
#include "logic/requirement.hpp"

#include "tactus/specification.hpp"

namespace tactus::detail::api {

// Those of LTL are its conjuncts, and have no text. `ambiguousWords`, if given, receives those of
// the LTL, and refers to the text of `specification`.
std::vector<logic::Requirement> readRequirements(const Specification& specification,
                                                 logic::FormulaManager& formulas,
                                                 base::Budget& budget,
                                                 logic::AmbiguousWords* ambiguousWords = nullptr);
logic::FormulaId conjoinRequirements(logic::FormulaManager& formulas,
                                     const std::vector<logic::Requirement>& requirements);
std::vector<NamedRequirement> describeRequirements(
    const logic::FormulaManager& formulas, const std::vector<logic::Requirement>& requirements);

// It respects the meaning of the comparisons that `formulas` has now.
logic::IsSatisfiable makeSatOracle(logic::FormulaManager& formulas, base::Budget& budget);

}  // namespace tactus::detail::api
