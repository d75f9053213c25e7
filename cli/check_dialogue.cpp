#include "cli/check_dialogue.hpp"

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <format>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

#include "cli/prompt.hpp"
#include "io/files.hpp"
#include "logic/lexer.hpp"
#include "models/model.hpp"
#include "render/ispl_text.hpp"
#include "render/model_rendering.hpp"
#include "text/input_error.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::cli {
namespace {

using Words = std::vector<std::string>;

constexpr std::string_view kCheckHelp = R"(Type a formula to learn where it holds, in either syntax:
  E(p U ~AF q)
  E (Until (Variable "p") (Not (A (F (Variable "q")))))
Other lines: save FILE (writes the model as JSON), help, quit.)";

class ModelDialogue {
 public:
  explicit ModelDialogue(Prompt& prompt) : prompt_(prompt) {}

  // There is no model if the user stops before it is complete.
  std::optional<KripkeSketch> run(bool stutter) {
    const Words mode = askForWords(
        "Choose the mode: (1) Kripke models, for modal logic; (2) CTL and the other temporal "
        "logics",
        [](const Words& words) {
          return words == Words{"1"} || words == Words{"2"} ? "" : "answer 1 or 2";
        });
    const bool needsSuccessors = mode == Words{"2"} && !stutter;
    sketch_.states = askForWords(
        "Which are the states? For example: s0 s1 s2",
        [](const Words& words) { return words.empty() ? "a model needs a state" : ""; });
    for (const std::string& state : sketch_.states) {
      sketch_.successors[state] = askForWords(
          std::format("Which are the successors of {}?", text::makePrintable(state)),
          [&](const Words& words) {
            return words.empty() && needsSuccessors ? "in CTL every state needs a successor"
                                                    : findUnknownState(words);
          });
    }
    for (const std::string& atom :
         askForWords("Which are the atoms? For example: p q r", [](const Words&) { return ""; })) {
      sketch_.statesOfAtoms[atom] =
          askForWords(std::format("At which states is {} true?", text::makePrintable(atom)),
                      [&](const Words& words) { return findUnknownState(words); });
    }
    return hasStopped_ ? std::nullopt : std::optional(std::move(sketch_));
  }

 private:
  // Asks until `validate` returns no error. A word that is repeated counts once.
  Words askForWords(const std::string& question,
                    const std::function<std::string(const Words&)>& validate) {
    while (!hasStopped_) {
      printLine(question);
      const std::optional<std::string> line = prompt_.readLine("> ");
      hasStopped_ = !line;
      Words words;
      boost::split(words, line.value_or(""), boost::is_any_of(" \t,"));
      base::HashSet<std::string> seen{""};
      std::erase_if(words, [&](const std::string& word) { return !seen.insert(word).second; });
      const std::string errorMessage = hasStopped_ ? "" : validate(words);
      if (errorMessage.empty()) return words;
      reportError(text::InputError(errorMessage).getDiagnostic(), "", false);
    }
    return {};
  }

  [[nodiscard]] std::string findUnknownState(const Words& words) const {
    const Words& states = sketch_.states;
    for (const std::string& word : words) {
      if (std::ranges::contains(states, word)) continue;
      return text::formatUnknownName("state", word, states.size(),
                                     [&](std::size_t i) -> std::string_view { return states[i]; });
    }
    return "";
  }

  Prompt& prompt_;
  KripkeSketch sketch_;
  bool hasStopped_ = false;
};

void saveModel(const Model& model, const std::string& path) {
  try {
    io::writeFile(path, modelToJson(model));
    printLine("The model is in " + text::makePrintable(path));
  } catch (const text::InputError& error) {
    reportError(error.getDiagnostic(), "", false);
  }
}

// With the path to the error, if there is one.
void reportCheckError(const CheckResult& result, std::string_view source) {
  reportError(result.error, source, false);
  if (result.fault) std::cerr << render::formatErrorTrace(*result.fault) + "\n";
}

ExitStatus askForFormulas(Prompt& prompt, const Model& model, std::string_view file,
                          CheckRequest request) {
  const bool maySave = file.empty();
  printLine(maySave ? "Type a formula, save FILE, help or quit." : "Type a formula, help or quit.");
  request.limits = Prompt::makeCancellable(request.limits);
  while (const auto line = prompt.readLine("check> ")) {
    if (line == "help" || (maySave && line == "save")) {
      printLine(kCheckHelp);
    } else if (maySave && line->starts_with("save ")) {
      saveModel(model, boost::trim_copy(line->substr(line->find(' '))));
    } else if (!logic::isBlank(*line)) {
      request.formula = *line;
      const CheckResult result = tactus::check(model, request);
      if (result.verdict == Verdict::Error)
        reportCheckError(result, result.isErrorInModel ? file : "");
      else if (!reportIfUnanswered(result, "", false))
        printLine(render::formatCheckResult(result));
    }
  }
  return ExitStatus::Yes;
}

}  // namespace

ExitStatus runCheckDialogue(const ModelOptions& options, const CheckRequest& defaults) {
  Prompt prompt;
  const std::optional<KripkeSketch> sketch = ModelDialogue(prompt).run(options.stutter);
  if (!sketch) return ExitStatus::Yes;
  const ModelResult built = buildModel(*sketch, options);
  if (const auto status = reportIfUnanswered(built, "", false)) return *status;
  printLine(std::format("The model has {}:\n{}",
                        render::formatModelSize(built.model->getExplicit()),
                        render::formatModel(built.model->getExplicit())));
  return askForFormulas(prompt, *built.model, "", defaults);
}

ExitStatus runCheckPrompt(const Model& model, std::string_view file, const CheckRequest& defaults) {
  Prompt prompt;
  return askForFormulas(prompt, model, file, defaults);
}

}  // namespace tactus::detail::cli
