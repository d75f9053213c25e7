// The conditions of EARS sentences, in unrestricted English.
//
// A clause is split at "and" and "or" only where both sides are recognised as statements.
// Everything else stays in the atom's name, so an unrecognised construction makes an atom longer
// but changes no meaning.
#pragma once

#include "english/ears_statement.hpp"
#include "english/sentence_context.hpp"
#include "english/tokenizer.hpp"

namespace tactus::detail::english {

// `clause` is not empty. Throws `InputError`.
logic::FormulaId parseClause(Tokens clause, const ConditionScope& scope, SentenceContext& context);

}  // namespace tactus::detail::english
