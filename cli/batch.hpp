// Answers a file of problems, one a line, in order and as they finish.
#pragma once

#include <string>

#include "cli/console.hpp"
#include "cli/job_options.hpp"
#include "cli/worker.hpp"

namespace tactus::detail::cli {

// Blank lines and comment lines get no answer.
ExitStatus runBatch(const std::string& path, const JobOptions& options,
                    const LineHandler& handleLine);

}  // namespace tactus::detail::cli
