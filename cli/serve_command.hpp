// `tactus serve`: it checks its options, finds the page, and becomes the program `tactus-serve`.
#pragma once

#include <CLI/App.hpp>

namespace tactus::detail::cli {

void addServeCommand(CLI::App& app);
// One request in JSON from standard input. The server runs this command for each job.
void addAnswerCommand(CLI::App& app);

}  // namespace tactus::detail::cli
