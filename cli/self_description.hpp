// The man page and the completion for Bash, written from the definitions of the options.
#pragma once

#include <CLI/App.hpp>

namespace tactus::detail::cli {

// Adds `manual` and `completion`, which the help does not list.
void addSelfDescription(CLI::App& app);

}  // namespace tactus::detail::cli
