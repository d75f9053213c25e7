// A job's result in each form that a front end may ask for. Each form is rendered on demand.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "render/html.hpp"
#include "render/outcome_text.hpp"
#include "render/picture.hpp"
#include "render/result_json.hpp"
#include "service/field.hpp"
#include "tactus/outcome.hpp"
#include "text/json_writer.hpp"

namespace tactus::detail::service {

class Report {
 public:
  Report() = default;
  Report(const Report&) = delete;
  Report& operator=(const Report&) = delete;
  virtual ~Report() = default;

  virtual Outcome& getOutcome() = 0;
  // The members that follow those of the outcome.
  virtual void writeJson(text::JsonWriter& json) = 0;
  // `line` is that of a batch.
  void writeMembers(text::JsonWriter& json, std::optional<std::size_t> line) {
    render::writeOutcome(json, getOutcome(), line);
    writeJson(json);
  }
  // Completes the result's object, which `json` is inside.
  std::string finishJson(text::JsonWriter& json, std::optional<std::size_t> line) {
    writeMembers(json, line);
    json.endObject();
    return json.takeText();
  }
  // The answer to one line of a batch.
  virtual std::string formatLine() { return render::formatVerdict(getOutcome()); }
  // What a batch without JSON prints on standard error for that line.
  virtual std::vector<std::string> listLineNotes() { return {}; }
  // What the command prints, unless the verdict is `Error`.
  virtual std::string formatOutput() {
    return isAnswered(getOutcome()) ? formatAnswer() : render::formatVerdict(getOutcome());
  }
  // The page's view, if there is one.
  virtual std::optional<render::Html> renderView() {
    return isAnswered(getOutcome()) ? renderAnswer() : std::nullopt;
  }
  // The content of an `OutputFile`, if the result has it.
  virtual std::optional<std::string> renderFile(const Field& /*field*/) { return std::nullopt; }
  // For a context with `wantsPicture`: the picture, if the result has one. `part` selects a phase
  // of a tableau. Several threads may call it at once.
  [[nodiscard]] virtual std::optional<std::string> renderPicture(std::string_view /*part*/,
                                                                 render::PictureFormat /*format*/,
                                                                 base::Budget& /*budget*/) const {
    return std::nullopt;
  }

  // The input that an error refers to, or else the file that it refers to.
  const Field* errorInput = nullptr;
  std::string errorFile;
  // The command prints these on standard error: after an error, and after the output.
  std::string errorDetails;
  std::vector<std::string> notes;
  // The job is for an output file, which a limit has prevented. The exit status is that of
  // `Unknown`.
  bool lacksOutputFile = false;

 private:
  // The two forms of a verdict that is neither `Error` nor `Unknown`.
  virtual std::string formatAnswer() { return render::formatVerdict(getOutcome()); }
  virtual std::optional<render::Html> renderAnswer() { return std::nullopt; }
};

template <class Result>
class BasicReport : public Report {
 public:
  BasicReport(Result jobResult, const Field& input) : result(std::move(jobResult)) {
    errorInput = &input;
  }

  Outcome& getOutcome() override { return result; }
  void writeJson(text::JsonWriter& json) override { render::writeDetails(json, result); }

  Result result;
};

}  // namespace tactus::detail::service
