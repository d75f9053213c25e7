// The `tactus` command: it reads the arguments and hands over to one job.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <exception>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "cli/console.hpp"
#include "cli/job_command.hpp"
#include "cli/self_description.hpp"
#include "cli/serve_command.hpp"
#include "service/job_descriptor.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::cli {
namespace {

// Omits CLI11's lists of types and constraints, which would obscure the descriptions.
class PlainHelp : public CLI::Formatter {
 public:
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_type_name().empty() || option->get_expected_max() == 0
               ? ""
               : " " + option->get_type_name();
  }
};

int run(int argc, char** argv) {
  CLI::App app("Tactus, a workbench for temporal and strategic logic", "tactus");
  app.set_version_flag("--version", "tactus " TACTUS_VERSION);
  app.require_subcommand(0, 1);
  app.formatter(std::make_shared<PlainHelp>());
  // Declaring the options of all commands takes longer than an easy job.
  const std::string_view first = argc > 1 ? argv[1] : "";
  const bool isJobCommand =
      std::ranges::contains(service::listJobs(), first, &service::JobDescriptor::command);
  for (const service::JobDescriptor& job : service::listJobs()) {
    if (job.selector == nullptr && (!isJobCommand || job.command == first)) addJobCommand(app, job);
  }
  if (!isJobCommand) {
    addServeCommand(app);
    addAnswerCommand(app);
    addSelfDescription(app);
  }
  // CLI11 takes them in reverse order, and cannot give the long options of HyperATLMC and MCMAS
  // their single dash.
  std::vector<std::string> arguments(std::make_reverse_iterator(argv + argc),
                                     std::make_reverse_iterator(argv + 1));
  for (std::string& argument : arguments) {
    if (arguments.back() == "hyper" ? argument == "-out" || argument == "-rab"
                                    : argument == "-uniform")
      argument.insert(0, "-");
  }
  try {
    app.parse(std::move(arguments));
  } catch (const CLI::Success& helpOrVersion) {
    return app.exit(helpOrVersion);
  } catch (const CLI::ParseError& error) {
    throw text::InputError(std::string(error.what()) + " (see --help)");
  }
  throw text::InputError("give a command, as in: tactus sat '<<a>>G p' (see --help)");
}

}  // namespace
}  // namespace tactus::detail::cli

int main(int argc, char** argv) {
  // A usage error may stop the parser before it has seen this option.
  const std::span arguments(argv, static_cast<std::size_t>(argc));
  const bool json = std::ranges::any_of(
      arguments, [](std::string_view argument) { return argument == "--json"; });
  try {
    return tactus::detail::cli::run(argc, argv);
  } catch (const tactus::detail::base::BudgetExhausted& exhausted) {
    tactus::detail::cli::exitUnknown(exhausted.getReason(), json);
  } catch (const std::bad_alloc&) {
    tactus::detail::cli::exitUnknown(tactus::StopReason::Memory, json);
  } catch (const std::logic_error& failedCheck) {
    tactus::detail::cli::printNote(failedCheck.what());
    tactus::detail::cli::exitUnknown(tactus::StopReason::InternalError, json);
  } catch (const std::exception& error) {
    tactus::Diagnostic diagnostic;
    diagnostic.message = error.what();
    return static_cast<int>(tactus::detail::cli::reportError(diagnostic, "", json));
  }
}
