#include "cli/monitor_prompt.hpp"

#include <format>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/prompt.hpp"
#include "logic/lexer.hpp"
#include "logic/printer.hpp"
#include "render/monitor_text.hpp"
#include "render/requirement_text.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::cli {
namespace {

constexpr std::string_view kMonitorHelp =
    R"(Type the atoms that are true at the next step, or - for none. A step that would violate the
specification is refused.
  undo    remove the last step
  trace   list the steps so far
  help, quit
Put an atom in double quotes if it has the name of a command.)";

class MonitorDialogue {
 public:
  MonitorDialogue(MonitorRequest request, MonitorResult initialResult)
      : request_(std::move(request)), results_{std::move(initialResult)} {}

  void run() {
    Prompt prompt;
    std::string atoms;
    for (const std::string& atom : results_[0].atoms)
      atoms.append(" ").append(logic::printAtom(atom));
    printLine("Type a step, undo, help or quit. The atoms are:" + text::makePrintable(atoms));
    printState();
    while (const auto line = prompt.readLine(std::format("step {}> ", steps_.size() + 1))) {
      if (line == "help") {
        printLine(kMonitorHelp);
      } else if (line == "trace") {
        for (const std::string& step : steps_) printLine(text::makePrintable(step));
      } else if (line == "undo") {
        undoStep();
      } else if (!logic::isBlank(*line)) {
        tryStep(*line);
      }
    }
  }

 private:
  void printState() const {
    const MonitorResult& result = results_.back();
    if (!result.next && result.verdict == Verdict::Open) {
      for (const std::string& note : result.notes) printLine(note);
      return;
    }
    printLine(result.next ? render::formatNextSteps(*result.next, result.requirements)
                          : render::formatMonitorSummary(result) + ", so any step is allowed");
  }

  void undoStep() {
    if (steps_.empty()) return printLine("There is no step to undo.");
    printLine(std::format("Step {} is undone.", steps_.size()));
    steps_.pop_back();
    results_.pop_back();
    printState();
  }

  void tryStep(const std::string& step) {
    MonitorRequest request = request_;
    request.traceText = std::format("{}\n{}", text::joinStrings(steps_, "\n"), step);
    request.limits = Prompt::makeCancellable(request.limits);
    MonitorResult result = tactus::monitor(request);
    result.error.line = 0;
    if (reportIfUnanswered(result, "", false)) return;
    if (!result.unknownNames.empty()) {
      return printLine(text::makePrintable(
          std::format("Not taken: there is no atom '{}'.", result.unknownNames[0])));
    }
    if (result.verdict == Verdict::Fails)
      return printLine("Refused. After that step:" + render::formatViolatedRequirements(result));
    steps_.push_back(step);
    results_.push_back(std::move(result));
    printState();
  }

  MonitorRequest request_;
  std::vector<std::string> steps_;
  std::vector<MonitorResult> results_;  // before each step, and now
};

}  // namespace

ExitStatus runMonitorPrompt(MonitorRequest request, const std::string& source) {
  request.wantsNextSteps = true;
  MonitorResult initialResult = tactus::monitor(request);
  if (const auto status = reportIfUnanswered(initialResult, source, false)) return *status;
  if (initialResult.format != TraceFormat::Text)
    throw text::InputError(
        "steps at the prompt are lists of atoms; comparisons and times need a log");
  if (initialResult.verdict == Verdict::Fails) {
    printLine(render::formatMonitorResult(initialResult));
    return ExitStatus::No;
  }
  MonitorDialogue(std::move(request), std::move(initialResult)).run();
  return ExitStatus::Yes;
}

}  // namespace tactus::detail::cli
