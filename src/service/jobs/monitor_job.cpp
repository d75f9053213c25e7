// The job `monitor`.
#include <array>
#include <boost/algorithm/string/trim.hpp>
#include <format>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "render/monitor_text.hpp"
#include "render/result_html.hpp"
#include "service/common_fields.hpp"
#include "service/jobs/jobs.hpp"
#include "service/trace_editing.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::service {
namespace {

constexpr Field kMonitorFormula =
    makeFormulaField("specification", "For example 'G(request -> X grant)'");
constexpr Field kTrace{.type = FieldType::Input,
                       .member = "trace",
                       .implicitValue = "-",
                       .fileOption = "TRACE",
                       .fileHelp =
                           "One step a line, or a .csv or .jsonl file (default: standard input); a "
                           "batch lists such files"};
constexpr Field kCsv{FieldType::Flag, "csv", "--csv", "",
                     "The trace is a table, whatever its name"};
constexpr Field kJsonLines{FieldType::Flag, "jsonl", "--jsonl", "",
                           "The trace is JSON Lines, whatever its name"};
constexpr Field kTimeColumn{FieldType::Text, "time", "--time", "COLUMN",
                            "The clock for bounds such as F[0,2s] (default: time, timestamp or t)"};
constexpr Field kHold{FieldType::Flag, "hold", "--hold", "",
                      "An empty cell has the value of the previous row"};
constexpr Field kColumnMap{FieldType::Names, "map", "--map", "ATOM=COLUMN",
                           "Read an atom or a signal from a column with another name"};
constexpr Field kAllViolations{FieldType::Flag, "all", "--all", "",
                               "Go on after a failure, and list each violation"};
constexpr Field kWantsPlot{FieldType::Flag, "plot"};
constexpr Field kPlotFile{FieldType::OutputFile, "", "--svg", "FILE",
                          "Draw the signals around the first violation"};
// The page's edits of the trace: the atoms of a step to add, and "one" or "all" steps to remove.
constexpr Field kStep{FieldType::Names, "step"};
constexpr std::array<std::string_view, 2> kBackChoices{"one", "all"};
constexpr Field kBack{.type = FieldType::Text, .member = "back", .choices = kBackChoices};

class MonitorReport : public BasicReport<MonitorResult> {
 public:
  explicit MonitorReport(JobContext& context)
      : BasicReport({}, kMonitorFormula),
        request_(makeMonitorRequest(context)),
        includesSvg_(context.arguments.getFlag(kWantsPlot)) {
    const Arguments& arguments = context.arguments;
    // A stream may never end, so its violations are printed as they are found.
    const bool isStreamed = request_.listsAllViolations && request_.traceFile == "-" &&
                            context.printPart && !context.isJson &&
                            arguments.getText(kPlotFile) != "-";
    if (isStreamed) {
      request_.onViolation = [&](const TraceViolation& violation,
                                 const NamedRequirement& requirement) {
        context.printPart("violation of " + render::formatViolation(violation, requirement) + "\n");
      };
    }
    result = tactus::monitor(request_);
    request_.format = result.format;
    if (isStreamed) {
      result.violations.clear();
      result.unlistedViolationCount = 0;
    }
    if (arguments.has(kBack) && result.step > 0 && isAnswered(result)) {
      editedTrace_ =
          truncateTrace(request_, arguments.getText(kBack) == "all" ? 0 : result.step - 1);
      result = monitorTrace(*editedTrace_);
    } else if (arguments.has(kStep) && result.verdict == Verdict::Open) {
      tryStep(arguments.getNames(kStep));
    }
    if (result.isErrorInTrace) errorInput = &kTrace;
    if (!context.isJson && isAnswered(result)) notes = render::listTraceNotes(result);
  }

  void writeJson(text::JsonWriter& json) override {
    BasicReport::writeJson(json);
    if (includesSvg_) json.writeMemberUnlessEmpty("svg", result.svg);
    if (editedTrace_ && isAnswered(result)) json.writeMember("trace", *editedTrace_);
  }

  std::string formatLine() override {
    std::string summary = render::formatMonitorSummary(result);
    if (!request_.listsAllViolations || result.violations.empty()) return summary;
    return summary + ", " +
           render::formatCount(result.violations.size() + result.unlistedViolationCount,
                               "violation");
  }

  std::optional<std::string> renderFile(const Field& /*field*/) override {
    return isAnswered(result) ? std::optional(result.svg) : std::nullopt;
  }

 private:
  std::string formatAnswer() override { return render::formatMonitorResult(result); }

  std::optional<render::Html> renderAnswer() override {
    return render::renderMonitorHtml(result, refusedStep_ ? &*refusedStep_ : nullptr);
  }

  [[nodiscard]] MonitorResult monitorTrace(const std::string& trace) const {
    MonitorRequest request = request_;
    request.traceText = trace;
    return tactus::monitor(request);
  }

  // A step that violates the specification is not added.
  void tryStep(const NameList& atoms) {
    std::string trace = appendStep(request_, atoms);
    MonitorResult extended = monitorTrace(trace);
    if (extended.verdict == Verdict::Fails) {
      refusedStep_ = std::move(extended);
    } else {
      result = std::move(extended);
      editedTrace_ = std::move(trace);
    }
  }

  MonitorRequest request_;
  bool includesSvg_;
  std::optional<std::string> editedTrace_;
  std::optional<MonitorResult> refusedStep_;
};

std::unique_ptr<Report> checkSpecification(JobContext& context) {
  MonitorRequest request = makeMonitorRequest(context);
  request.limits = context.makeLimits("");
  const MonitorResult result = Monitor(std::move(request)).getResult();
  if (isAnswered(result)) return nullptr;
  return std::make_unique<BasicReport<Outcome>>(result, kMonitorFormula);
}

std::map<std::string, std::string> parseColumnMap(const Arguments& arguments) {
  std::map<std::string, std::string> columnNames;
  for (const std::string& entry : arguments.getNames(kColumnMap)) {
    const std::size_t separator = entry.find('=');
    if (separator == std::string::npos || separator + 1 == entry.size()) {
      throw text::InputError(
          std::format("a mapping is ATOM=COLUMN, as in brake=Brake_Cmd, not '{}'",
                      text::abbreviateText(entry)));
    }
    columnNames[text::normalizeUnicode(boost::trim_copy(entry.substr(0, separator)))] =
        text::normalizeUnicode(boost::trim_copy(entry.substr(separator + 1)));
  }
  return columnNames;
}

}  // namespace

MonitorRequest makeMonitorRequest(JobContext& context) {
  Arguments& arguments = context.arguments;
  MonitorRequest request{.specification = readSpecification(arguments, kMonitorFormula),
                         .traceFile = arguments.getPath(kTrace),
                         .timeColumn = text::normalizeUnicode(arguments.getText(kTimeColumn)),
                         .columnNames = parseColumnMap(arguments),
                         .holdsValues = arguments.getFlag(kHold),
                         .listsAllViolations = arguments.getFlag(kAllViolations),
                         .wantsPlot = arguments.getFlag(kWantsPlot) || arguments.has(kPlotFile)};
  const std::string fileName = text::toLowerCase(request.traceFile.value_or(""));
  if (fileName.ends_with(".jsonl") || fileName.ends_with(".ndjson") || fileName.ends_with(".json"))
    request.format = TraceFormat::JsonLines;
  if (arguments.getFlag(kCsv) || fileName.ends_with(".csv") || fileName.ends_with(".tsv"))
    request.format = TraceFormat::Csv;
  if (arguments.getFlag(kJsonLines)) request.format = TraceFormat::JsonLines;
  request.limits = context.makeLimits("");
  // Progress would interleave with steps that are typed.
  if (request.traceFile == "-") request.limits.onProgress = {};
  if (!request.traceFile) request.traceText = arguments.readInput(kTrace);
  if (context.isJsonRequest) {
    request.wantsNextSteps = true;
    request.stepsListed = render::kMaxShownItems;
  }
  return request;
}

JobDescriptor describeMonitorJob() {
  return {
      .name = "monitor",
      .command = "monitor",
      .summary = "Does a trace violate a formula, and at which step?",
      .exitStatusHelp = "0 holds or open, 1 fails",
      .fields =
          {&kMonitorFormula, &kTrace,         &kSyntaxField,  &kFiniteField, &kParametersField,
           &kEnglishField,   &kCsv,           &kJsonLines,    &kTimeColumn,  &kHold,
           &kColumnMap,      &kAllViolations, &kWantsPlot,    &kPlotFile,    &kInteractiveField,
           &kStep,           &kBack,          &kThreadsField, &kBatchField,  &kJsonField},
      .exclusiveGroups = {{&kTrace, &kInteractiveField, &kBatchField},
                          {&kSyntaxField, &kEnglishField},
                          {&kParametersField, &kEnglishField},
                          {&kInteractiveField, &kCsv, &kJsonLines},
                          {&kInteractiveField, &kAllViolations},
                          {&kInteractiveField, &kBatchField, &kPlotFile},
                          {&kInteractiveField, &kFiniteField},
                          {&kInteractiveField, &kJsonField}},
      .outputFormats = {&kJsonField},
      .requiredGroups = {{&kMonitorFormula}},
      .usage = "give a formula and a trace, as in: tactus monitor 'G(a -> X b)' trace.txt; or -i",
      .batchInput = &kTrace,
      .run = makeReport<MonitorReport>,
      .prepareBatch = checkSpecification};
}

}  // namespace tactus::detail::service
