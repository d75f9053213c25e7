// The job `synth`.
#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <format>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "aig/aiger.hpp"
#include "api/controller_machine.hpp"
#include "api/guarded.hpp"
#include "logic/parser.hpp"
#include "render/result_html.hpp"
#include "render/synth_text.hpp"
#include "service/common_fields.hpp"
#include "service/jobs/jobs.hpp"
#include "tactus/synth.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"
#include "tlsf/reader.hpp"

namespace tactus::detail::service {
namespace {

constexpr auto kControllerFormats = std::to_array<std::pair<std::string_view, ControllerFormat>>({
    {".aag", ControllerFormat::AsciiAiger},
    {".aig", ControllerFormat::BinaryAiger},
    {".hoa", ControllerFormat::Hoa},
    {".dot", ControllerFormat::Dot},
    {".svg", ControllerFormat::Svg},
});
constexpr auto kTextFormatNames = std::to_array<std::string_view>({"aag", "hoa", "dot", "svg"});
// A view has the transition table of a controller with at most this number of states.
constexpr std::size_t kMaxSimulatedStates = 1000;

constexpr Field kSynthFormula =
    makeFormulaField("formula", "For example 'G(request -> F grant)', or a file SPEC.tlsf");
constexpr Field kInputSignals{FieldType::Names, "inputs", "--inputs", "a,b",
                              "The environment's signals (default: all but the outputs)"};
constexpr Field kOutputSignals{FieldType::Names, "outputs", "--outputs", "x,y",
                               "The controller's signals (default: all but the inputs)"};
constexpr Field kMoore{FieldType::Flag, "moore", "--moore", "",
                       "Set the outputs of a step before reading its inputs"};
constexpr Field kControllerFile{FieldType::OutputFile, "", "--controller", "FILE",
                                "Write the controller as .aag, .aig, .hoa, .dot or .svg"};
constexpr Field kControllerText{
    .type = FieldType::Text, .member = "controller", .choices = kTextFormatNames};
constexpr Field kSynthCore{FieldType::Flag, "core", "--core", "",
                           "Name guarantees that cannot be met together"};

ControllerFormat getControllerFormat(const JobContext& context) {
  const Arguments& arguments = context.arguments;
  if (context.wantsView) {
    if (arguments.has(kControllerText) && arguments.getText(kControllerText) != "aag")
      throw text::InputError(R"(with "html", the "controller" must be "aag" or absent)");
    return ControllerFormat::AsciiAiger;
  }
  if (!arguments.has(kControllerFile) && !arguments.has(kControllerText))
    return ControllerFormat::None;
  const std::string path = arguments.has(kControllerFile)
                               ? arguments.getText(kControllerFile)
                               : "." + arguments.getText(kControllerText);
  if (path == "-") return ControllerFormat::AsciiAiger;
  for (const auto& [extension, format] : kControllerFormats) {
    if (boost::iends_with(path, extension)) return format;
  }
  throw text::InputError(std::format(
      "the controller's file '{}' has no known format; end its name with .aag, .aig, .hoa, .dot "
      "or .svg",
      text::abbreviateText(path)));
}

std::optional<NameList> getSignalNames(const Arguments& arguments, const Field& field) {
  if (!arguments.has(field)) return std::nullopt;
  NameList names = arguments.getNames(field);
  if (arguments.getText(field).empty()) return names;
  // A name may be quoted as in a formula.
  for (std::string& name : names) {
    if (name.size() > 1 && name.starts_with('"') && name.ends_with('"'))
      name = name.substr(1, name.size() - 2);
  }
  std::erase(names, "");
  return names;
}

SynthRequest makeSynthRequest(JobContext& context) {
  Arguments& arguments = context.arguments;
  if (!context.isJsonRequest && !arguments.getPath(kSynthFormula)) {
    const std::string argument = boost::trim_copy(arguments.readInput(kSynthFormula));
    if (boost::iends_with(argument, ".tlsf"))
      arguments.set(kSynthFormula, InputValue{std::nullopt, argument});
  }
  return {.formula = arguments.readInput(kSynthFormula),
          .inputs = getSignalNames(arguments, kInputSignals),
          .outputs = getSignalNames(arguments, kOutputSignals),
          .isMoore = arguments.getFlag(kMoore),
          .controllerFormat = getControllerFormat(context),
          .includePlay = context.isJson || !arguments.has(kBatchField),
          .includeCore = arguments.getFlag(kSynthCore),
          .limits = context.makeLimits("solved component"),
          .syntax = getSyntax(arguments),
          .isFinite = arguments.getFlag(kFiniteField),
          .parameters = parseParameters(arguments)};
}

bool hasTlsfPath(const Arguments& arguments) {
  return boost::iends_with(arguments.getPath(kSynthFormula).value_or(""), ".tlsf");
}

SynthResult runSynthRequest(JobContext& context) {
  const SynthRequest request = makeSynthRequest(context);
  const bool isTlsfFile = hasTlsfPath(context.arguments);
  SynthResult result;
  if (isTlsfFile && !tlsf::hasTlsfHeader(request.formula)) {
    result.verdict = Verdict::Error;
    result.error.message = "a TLSF file starts with INFO {, after any // or /* */ comments";
  } else {
    result = tactus::synth(request);
  }
  // The line of an error in a batch is that of the batch, so the message gets the file's location.
  if (result.verdict == Verdict::Error && isTlsfFile && context.arguments.has(kBatchField)) {
    const std::string location =
        result.error.line == 0
            ? ""
            : std::format(", line {}, column {}", result.error.line, result.error.column);
    result.error = {
        .message = std::format("{}{}: {}", context.arguments.getPath(kSynthFormula).value_or(""),
                               location, result.error.message),
        .excerpt = {}};
  }
  return result;
}

class SynthReport : public BasicReport<SynthResult> {
 public:
  explicit SynthReport(JobContext& context) : BasicReport(runSynthRequest(context), kSynthFormula) {
    if (context.wantsView && result.controller)
      addMachine(result.controller->text, context.makeLimits(""));
    notes = result.notes;
    lacksOutputFile = result.verdict == Verdict::Realizable && !result.controller &&
                      context.arguments.has(kControllerFile);
    if (result.controller && context.arguments.has(kControllerFile))
      fileContent_ = std::exchange(result.controller->text, {});
  }

  std::string formatLine() override { return render::formatSynthLine(result); }
  std::optional<std::string> renderFile(const Field& /*field*/) override { return fileContent_; }

  [[nodiscard]] std::optional<std::string> renderPicture(std::string_view /*part*/,
                                                         render::PictureFormat format,
                                                         base::Budget& budget) const override {
    if (!result.controller || !result.controller->text.starts_with("aag")) return std::nullopt;
    return render::renderPicture(
        format,
        [&] {
          return render::buildControllerGraph(api::describeMachine(
              aig::readAiger(result.controller->text, budget), render::kMaxSvgNodes, budget));
        },
        budget);
  }

 private:
  std::string formatAnswer() override { return render::formatSynthResult(result); }
  std::optional<render::Html> renderAnswer() override {
    return render::renderSynthHtml(result, machine_);
  }

  void addMachine(std::string_view aigerText, const Limits& limits) {
    api::tryAddEvidence("simulation of the controller", result.notes, [&] {
      base::Budget budget(limits);
      machine_ =
          api::describeMachine(aig::readAiger(aigerText, budget), kMaxSimulatedStates, budget);
    });
  }

  std::optional<render::ControllerMachine> machine_;
  std::optional<std::string> fileContent_;
};

// Invalid options are one error, and not one for each line of the batch.
std::unique_ptr<Report> checkSynthOptions(JobContext& context) {
  SynthRequest request = makeSynthRequest(context);
  request.formula = "true";
  request.parameters.clear();
  request.syntax = Syntax::Tactus;
  if (!request.inputs && !request.outputs) request.inputs.emplace();
  const SynthResult result = tactus::synth(request);
  if (result.verdict != Verdict::Error) return nullptr;
  return std::make_unique<BasicReport<Outcome>>(result, kSynthFormula);
}

}  // namespace

JobDescriptor describeSynthJob() {
  return {.name = "synth",
          .command = "synth",
          .summary = "Is there a controller that satisfies an LTL formula for all inputs?",
          .exitStatusHelp = "0 realizable, 1 unrealizable",
          .fields = {&kSynthFormula, &kSyntaxField, &kParametersField, &kInputSignals,
                     &kOutputSignals, &kMoore, &kFiniteField, &kControllerFile, &kControllerText,
                     &kSynthCore, &kTuningField, &kThreadsField, &kBatchField, &kJsonField},
          .exclusiveGroups = {{&kSynthFormula, &kBatchField}, {&kControllerFile, &kBatchField}},
          .outputFormats = {&kJsonField},
          .requiredGroups = {{&kSynthFormula, &kBatchField}},
          .usage = "give a formula, as in: tactus synth 'G(request -> F grant)' --inputs request",
          .batchInput = &kSynthFormula,
          .run = makeReport<SynthReport>,
          .prepareBatch = checkSynthOptions};
}

}  // namespace tactus::detail::service
