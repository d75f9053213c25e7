#include "cli/sat_prompt.hpp"

#include <algorithm>
#include <string>
#include <string_view>

#include "cli/prompt.hpp"
#include "logic/lexer.hpp"
#include "render/outcome_text.hpp"

namespace tactus::detail::cli {
namespace {

constexpr std::string_view kSatHelp =
    R"(Type a formula to learn whether it is satisfiable, as in <<a>>(G p & F q).
  :valid FORMULA     is it true everywhere?
  :model FORMULA     also show a model, or the conjuncts that conflict
  :tableau FORMULA   also show the three phases of the tableau
  help, quit
Operators: ~ & | -> <->, X F G U R W M, <<a,b>> [[a,b]], A E. Ctrl-C stops a long search.)";

// Returns false if the line starts with an unknown command.
bool parsePromptLine(const std::string& line, SatRequest& request) {
  const std::size_t end = line.starts_with(':') ? std::min(line.find(' '), line.size()) : 0;
  const std::string command = line.substr(0, end);
  request.formula = line.substr(end == 0 ? 0 : std::min(end + 1, line.size()));
  request.validity = request.validity || command == ":valid";
  request.wantsModel = request.validity || request.conclusion || command == ":model";
  request.wantsCore = request.wantsCore || command == ":model";
  request.wantsTableau = request.wantsTableau || command == ":tableau";
  return command.empty() || command == ":valid" || command == ":model" || command == ":tableau";
}

}  // namespace

ExitStatus runSatPrompt(const SatRequest& defaults) {
  Prompt prompt;
  printLine("Type a formula, help or quit.");
  while (const auto line = prompt.readLine("sat> ")) {
    if (logic::isBlank(*line)) continue;
    SatRequest request = defaults;
    if (line == "help" || !parsePromptLine(*line, request)) {
      printLine(kSatHelp);
      continue;
    }
    request.limits = Prompt::makeCancellable(addProgressDisplay(request.limits, "prestate"));
    const SatResult result = tactus::sat(request);
    if (!reportIfUnanswered(result, "", false)) printLine(render::formatSatResult(result, ""));
    for (const std::string& note : result.notes) printNote(note);
  }
  return ExitStatus::Yes;
}

}  // namespace tactus::detail::cli
