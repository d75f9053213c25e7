// `tactus check -i`. Each formula is asked as `defaults` say.
#pragma once

#include "cli/console.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::cli {

// Asks for a Kripke structure, in the order that haskell-verifier does, and then for formulas.
ExitStatus runCheckDialogue(const ModelOptions& options, const CheckRequest& defaults);
// Asks only for formulas.
ExitStatus runCheckPrompt(const Model& model, std::string_view file, const CheckRequest& defaults);

}  // namespace tactus::detail::cli
