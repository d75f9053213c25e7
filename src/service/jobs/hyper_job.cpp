// The job `hyper`.
#include <format>
#include <memory>
#include <optional>
#include <string>

#include "render/hyper_text.hpp"
#include "render/result_html.hpp"
#include "service/common_fields.hpp"
#include "service/jobs/jobs.hpp"
#include "tactus/hyper.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::service {
namespace {

constexpr Field kProgram{.type = FieldType::Input,
                         .member = "program",
                         .fileOption = "-p,--program",
                         .fileHelp = "The program, AIGER circuit or SMV model",
                         .maxBytes = kMaxProgramBytes};
constexpr Field kHyperFormula =
    makeFormulaField("formula", R"f(For example '[<<{}>>p. <<{}>>q.] "G(o_p == o_q)"')f");
constexpr Field kProperty{FieldType::Text, "property", "--property", "NAME",
                          "In place of a formula: od, ni, ct, gni, simsec or od-async"};

consteval Field makeVariablesField(std::string_view option, std::string_view help) {
  return {.type = FieldType::Names,
          .member = option.substr(2),
          .option = option,
          .valueName = "NAMES",
          .help = help,
          .requiredField = &kProperty};
}

constexpr Field kHigh =
    makeVariablesField("--high", "The secret inputs (default: h, or all that READH reads)");
constexpr Field kLow = makeVariablesField(
    "--low", "The public inputs (default: all that READL reads, or the other inputs)");
constexpr Field kOutput =
    makeVariablesField("--output", "What an observer sees (default: o, or the outputs of AIGER)");
constexpr Field kGameFile{FieldType::OutputFile, "", "--out", "FILE",
                          "Also write the game for PGSolver"};
constexpr Field kRabinizerPath{FieldType::Text, "", "--rab"};  // HyperATLMC's, which is ignored

std::optional<FlowProperty> getFlowProperty(const Arguments& arguments) {
  const std::string name = arguments.getText(kProperty);
  if (name.empty()) return std::nullopt;
  const auto kind = flowPropertyNames().find(text::toLowerCase(name));
  if (kind == flowPropertyNames().end()) {
    throw text::InputError(
        std::format("there is no property '{}'; expected od, ni, ct, gni, simsec or od-async",
                    text::abbreviateText(name)));
  }
  return FlowProperty{kind->second, arguments.getNames(kHigh), arguments.getNames(kLow),
                      arguments.getNames(kOutput)};
}

class HyperReport : public BasicReport<HyperResult> {
 public:
  explicit HyperReport(JobContext& context)
      : BasicReport({}, kHyperFormula),
        request_{.program = context.arguments.readInput(kProgram),
                 .formula = context.arguments.readInput(kHyperFormula),
                 .property = getFlowProperty(context.arguments),
                 .wantsGame = context.arguments.has(kGameFile),
                 .limits = context.makeLimits("location")} {
    result = tactus::hyper(request_);
    if (result.isErrorInProgram) errorInput = &kProgram;
    if (result.verdict == Verdict::Error && result.play)
      errorDetails = render::formatRunToError(*result.play);
    if (isAnswered(result)) notes = result.notes;
  }

  std::optional<std::string> renderFile(const Field& /*field*/) override {
    return result.game.empty() ? std::nullopt : std::optional(result.game);
  }

 private:
  std::string formatAnswer() override { return render::formatHyperResult(result); }
  std::optional<render::Html> renderAnswer() override {
    return render::renderHyperHtml(request_, result);
  }

  HyperRequest request_;
};

std::unique_ptr<Report> checkProgram(JobContext& context) {
  auto report = std::make_unique<HyperReport>(context);
  if (report->result.verdict != Verdict::Error || !report->result.isErrorInProgram) return nullptr;
  return report;
}

}  // namespace

JobDescriptor describeHyperJob() {
  return {
      .name = "hyper",
      .command = "hyper",
      .summary = "Does a program or circuit leak, or satisfy a HyperATL* formula?",
      .exitStatusHelp = "0 holds, 1 fails",
      .fields = {&kProgram, &kHyperFormula, &kProperty, &kHigh, &kLow, &kOutput, &kGameFile,
                 &kRabinizerPath, &kTuningField, &kBatchField, &kJsonField},
      .exclusiveGroups = {{&kHyperFormula, &kProperty, &kBatchField}, {&kGameFile, &kBatchField}},
      .outputFormats = {&kJsonField},
      .requiredGroups = {{&kProgram}, {&kHyperFormula, &kProperty, &kBatchField}},
      .usage =
          "give a program and a formula or a property, as in: tactus hyper -p program.txt "
          "--property ni",
      .batchInput = &kHyperFormula,
      .run = makeReport<HyperReport>,
      .prepareBatch = checkProgram};
}

}  // namespace tactus::detail::service
