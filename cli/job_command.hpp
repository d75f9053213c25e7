// The command of a job: it runs the job once, on a batch or at a prompt, and prints its report.
#pragma once

#include <CLI/App.hpp>

#include "service/job_descriptor.hpp"

namespace tactus::detail::cli {

// `job` is the first job of its command.
void addJobCommand(CLI::App& app, const service::JobDescriptor& job);

}  // namespace tactus::detail::cli
