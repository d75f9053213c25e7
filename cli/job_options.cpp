#include "cli/job_options.hpp"

#include <CLI/Validators.hpp>
#include <algorithm>
#include <cmath>
#include <map>

#include "base/memory.hpp"
#include "io/files.hpp"

namespace tactus::detail::cli {
namespace {

constexpr std::size_t kMaxJobs = 256;
constexpr double kMaxBytes = 1e18;

// Turns a positive number with one of `units` into a plain number.
CLI::Validator makeQuantityValidator(const std::map<std::string, double>& units,
                                     const std::string& expected) {
  const CLI::AsNumberWithUnit convert(units);
  const auto check = [=](std::string& text) {
    std::string errorMessage = "expected " + expected + ", found '" + text + "'";
    double value = 0;
    try {
      const bool isNumber = convert(text).empty() && CLI::detail::lexical_cast(text, value);
      return isNumber && value > 0 && std::isfinite(value) ? std::string() : errorMessage;
    } catch (const CLI::ValidationError&) {
      return errorMessage;
    }
  };
  return {check, ""};
}

std::map<std::string, double> listSizeUnits() {
  std::map<std::string, double> units{{"b", 1}};
  double bytes = 1;
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    bytes *= 1024;
    for (const char* suffix : {"", "b", "ib"}) units[prefix + suffix] = bytes;
  }
  return units;
}

}  // namespace

Limits JobOptions::makeLimits() const {
  Limits result{.threads = threads};
  if (timeoutSeconds) result.time = Seconds(*timeoutSeconds);
  if (memoryBytes) {
    result.memoryBytes = static_cast<std::size_t>(std::min(*memoryBytes, kMaxBytes));
  } else if (jobs > 1) {
    result.memoryBytes = base::getDefaultMemoryCap() / jobs;
  }
  return result;
}

void addLimitOptions(CLI::App& command, JobOptions& options) {
  const auto setTimeout = [&options](double seconds) {
    options.timeoutSeconds = seconds;
    io::setIoTimeout(Seconds(seconds));
  };
  command.add_option_function<double>("--timeout", setTimeout, "Answer unknown after this time")
      ->type_name("SECONDS")
      ->transform(makeQuantityValidator({{"s", 1}}, "a positive number of seconds"));
  command
      .add_option("--memory", options.memoryBytes,
                  "Answer unknown above this size, such as 2G (default: 3/4 of the machine's)")
      ->type_name("SIZE")
      ->transform(makeQuantityValidator(listSizeUnits(), "a size such as 500M or 2G"));
}

CLI::Option* addWorkerCountOption(CLI::App& command, JobOptions& options) {
  return command.add_option("-j,--jobs", options.jobs, "Worker processes for --batch (default: 1)")
      ->type_name("N")
      ->check(CLI::Range(std::size_t{1}, kMaxJobs).description(""));
}

}  // namespace tactus::detail::cli
