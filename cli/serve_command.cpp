#include "cli/serve_command.hpp"

#include <unistd.h>

#include <CLI/Validators.hpp>
#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <limits>
#include <memory>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include "base/budget.hpp"
#include "base/memory.hpp"
#include "cli/console.hpp"
#include "cli/job_options.hpp"
#include "io/child_process.hpp"
#include "io/files.hpp"
#include "tactus/answer.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::cli {
namespace {

namespace fs = std::filesystem;

constexpr double kDefaultTimeoutSeconds = 600;
constexpr std::size_t kMaxJobCount = 64;

struct ServeArguments {
  int port = 8460;
  std::string page;
  JobOptions job;
};

// `candidates` are relative to the parent of the command's directory.
std::string findInstalledFile(const fs::path& command, std::initializer_list<fs::path> candidates,
                              const char* errorMessage) {
  for (const fs::path& candidate : candidates) {
    const fs::path file = command.parent_path().parent_path() / candidate;
    if (fs::exists(file)) return file;
  }
  throw text::InputError(errorMessage);
}

[[noreturn]] void executeServer(const ServeArguments& arguments) {
  const fs::path command = fs::read_symlink("/proc/self/exe");
  const Limits limits = arguments.job.makeLimits();
  std::vector<std::string> serverArguments{
      findInstalledFile(command,
                        {command.parent_path() / "tactus-serve", "libexec/tactus/tactus-serve"},
                        "tactus-serve is missing"),
      command,
      arguments.page.empty()
          ? findInstalledFile(
                command, {"dist/index.html", "share/tactus/index.html"},
                "the page has not been built; run scripts/build-web, or name it with --page")
          : arguments.page,
      std::to_string(arguments.port),
      std::to_string(arguments.job.jobs),
      std::to_string(arguments.job.timeoutSeconds.value_or(kDefaultTimeoutSeconds)),
      std::to_string(limits.memoryBytes.value_or(base::getDefaultMemoryCap()))};
  execv(serverArguments[0].c_str(), io::makeArgumentVector(serverArguments).data());
  throw text::InputError("cannot start " + serverArguments[0] + ": " +
                         std::generic_category().message(errno));
}

// NOLINTNEXTLINE(bugprone-exception-escape): only a wrong format could throw
void printOrExit(const std::string& message) noexcept {
  try {
    printLine(message);
  } catch (const text::InputError& error) {
    exitNow(reportError(error.getDiagnostic(), "", false));
  }
}

}  // namespace

void addServeCommand(CLI::App& app) {
  const auto arguments = std::make_shared<ServeArguments>();
  arguments->job.jobs = std::clamp<std::size_t>(std::thread::hardware_concurrency(), 2, 4);
  CLI::App& command =
      *app.add_subcommand("serve", "Serve the page on this machine, and run its jobs natively");
  command
      .add_option("--port", arguments->port, "On 127.0.0.1; 0 selects a free port (default: 8460)")
      ->type_name("N")
      ->check(CLI::Range(0, 65535).description(""));
  command
      .add_option("-j,--jobs", arguments->job.jobs,
                  "The maximum number of concurrent jobs (default: 2 to 4, by the cores)")
      ->type_name("N")
      ->check(CLI::Range(std::size_t{1}, kMaxJobCount).description(""));
  addLimitOptions(command, arguments->job);
  command.get_option("--timeout")->description("Of each job (default: 600)");
  command.get_option("--memory")
      ->description("Of each job, such as 2G (default: its share of 3/4 of the machine's)");
  command.add_option("--page", arguments->page, "The page, if it is not where it was built")
      ->type_name("FILE");
  command.callback([arguments] { executeServer(*arguments); });
}

void addAnswerCommand(CLI::App& app) {
  const auto options = std::make_shared<JobOptions>();
  CLI::App& command =
      *app.add_subcommand("answer", "Answer one of the page's JSON requests from standard input");
  addLimitOptions(command, *options);
  command.add_option("--threads", options->threads, "The most threads that the request may use")
      ->type_name("N")
      ->check(CLI::Range(1, std::numeric_limits<int>::max()).description(""));
  command.callback([options] {
    try {
      exitNow(getExitStatus(
          answer(io::readFile("-", kMaxRequestBytes), options->makeLimits(), printOrExit)));
    } catch (const base::BudgetExhausted& exhausted) {
      exitUnknown(exhausted.getReason(), true);
    }
  });
}

}  // namespace tactus::detail::cli
