// The job `check`.
#include <algorithm>
#include <array>
#include <format>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "api/stored_formulas.hpp"
#include "base/budget.hpp"
#include "models/model.hpp"
#include "render/ispl_text.hpp"
#include "render/model_rendering.hpp"
#include "render/outcome_text.hpp"
#include "render/picture.hpp"
#include "render/result_html.hpp"
#include "service/common_fields.hpp"
#include "service/jobs/jobs.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::service {
namespace {

constexpr std::string_view kCheckUsage =
    "give a model and a formula, as in: tactus check model.json 'AG p'; or an ISPL, SMV or AIGER "
    "file; or -i";
constexpr std::string_view kVacuityNotePrefix = "no fair path starts";
constexpr auto kDeadlockModes = std::to_array<std::string_view>({"error", "stutter"});
// In the order of `Strategies`.
constexpr auto kStrategyNames =
    std::to_array<std::string_view>({"perfect", "memoryless", "uniform", "uniform-subjective"});

constexpr Field kCheckModel{
    .type = FieldType::Input,
    .member = "model",
    .fileOption = "MODEL",
    .fileHelp = "A JSON, ISPL, SMV or AIGER file. With no formula, the file's own are checked"};
constexpr Field kCheckFormula =
    makeFormulaField("formula", "For example 'AG(request -> AF grant)'");
constexpr Field kState{FieldType::Text, "state", "--state", "NAME",
                       "Ask about this state, not the initial ones; for ISPL and SMV, a condition"};
constexpr Field kStutter{
    FieldType::Flag,
    "stutter",
    "--deadlocks",
    "MODE",
    "error (default but for SMV), or stutter: a state with no successor repeats",
    kDeadlockModes};
constexpr Field kStrategies{FieldType::Text,
                            "strategies",
                            "--strategies",
                            "KIND",
                            "perfect (default), memoryless, uniform or uniform-subjective",
                            kStrategyNames};
constexpr Field kQuiet{FieldType::Flag, "quiet", "-q,--quiet", "",
                       "Print only the verdict of each formula"};
constexpr Field kDot{FieldType::Flag, "", "--dot", "",
                     "Print the model, and the evidence for a formula, for Graphviz"};
constexpr Field kSvg{FieldType::Flag, "", "--svg", "", "Print them as a picture"};
constexpr Field kCheckTikz{FieldType::Flag, "", "--tikz", "", "Print them as TikZ, for LaTeX"};
constexpr Field kModelOnly{FieldType::Flag, "model_only", "--model-only", "",
                           "Draw the model alone, even if its file has formulas"};
constexpr Field kUniform{FieldType::Flag, "", "--uniform"};  // MCMAS's, which gets a clear error

std::optional<render::PictureFormat> getPictureFormat(const Arguments& arguments) {
  if (arguments.has(kDot)) return render::PictureFormat::Dot;
  if (arguments.has(kSvg)) return render::PictureFormat::Svg;
  if (arguments.has(kCheckTikz)) return render::PictureFormat::Tikz;
  return std::nullopt;
}

Strategies getStrategies(const Arguments& arguments) {
  if (!arguments.has(kStrategies)) return Strategies::Perfect;
  return static_cast<Strategies>(std::ranges::find(kStrategyNames, arguments.getText(kStrategies)) -
                                 kStrategyNames.begin());
}

// Returns a report only on failure.
std::unique_ptr<Report> loadModel(JobContext& context) {
  if (context.model) return nullptr;
  const ModelOptions options = makeModelOptions(context);
  const std::optional<std::string> path = context.arguments.getPath(kCheckModel);
  const ModelResult read = path ? readModelFile(*path, options)
                                : readModelText(context.arguments.readInput(kCheckModel), options);
  context.model = read.model;
  if (isAnswered(read)) return nullptr;
  return std::make_unique<BasicReport<Outcome>>(read, kCheckModel);
}

class CheckReport : public BasicReport<CheckResult> {
 public:
  // With `drawsModelOnly`, the request only serves to list the states.
  CheckReport(const JobContext& context, const CheckRequest& request, bool drawsModelOnly)
      : BasicReport({}, kCheckFormula),
        context_(context),
        budget_(request.limits),
        drawsModelOnly_(drawsModelOnly) {
    result = tactus::check(*context.model, request);
    if (result.isErrorInModel) errorInput = &kCheckModel;
    if (result.fault) errorDetails = render::formatErrorTrace(*result.fault);
    if (drawsModelOnly && isAnswered(result)) requireDrawableModel();
  }

  std::string formatOutput() override {
    const std::optional<render::PictureFormat> format = getPictureFormat(context_.arguments);
    if (result.verdict == Verdict::Unknown &&
        (result.results.empty() || (format && !getShownResult().excerpt)))
      return render::formatVerdict(result);
    if (!format) {
      // A verdict alone would hide that it is vacuous, or that its formula was refused.
      for (const FormulaResult& formula : result.results) {
        for (const std::string& note : formula.notes) {
          if (result.isVerdictOnly) notes.push_back(text::makePrintable(note));
        }
      }
      return render::formatCheckResult(result);
    }
    for (const std::string& note : getShownResult().notes) {
      if (!drawsModelOnly_) notes.push_back(text::makePrintable(note));
    }
    const std::string verdict =
        text::abbreviateText(getShownResult().formula) + " " + render::formatVerdict(result);
    return render::renderPicture(
        *format, [&] { return buildGraph(*format); }, drawsModelOnly_ ? "" : verdict, budget_,
        notes);
  }

  // A batch prints only verdicts.
  std::vector<std::string> listLineNotes() override {
    std::vector<std::string> lineNotes;
    for (const FormulaResult& formula : result.results) {
      for (const std::string& note : formula.notes) {
        if (note.starts_with(kVacuityNotePrefix)) lineNotes.push_back(text::makePrintable(note));
      }
    }
    return lineNotes;
  }

  std::optional<render::Html> renderView() override {
    if (drawsModelOnly_ && isAnswered(result) && (!result.isIspl || getShownResult().excerpt))
      return render::renderModelHtml(buildGraph(render::PictureFormat::Svg));
    if (!result.fault && (result.results.empty() || result.isVerdictOnly)) return std::nullopt;
    return render::renderCheckHtml(*context_.model, result);
  }

  [[nodiscard]] std::optional<std::string> renderPicture(std::string_view /*part*/,
                                                         render::PictureFormat format,
                                                         base::Budget& budget) const override {
    if (result.results.empty() || result.isVerdictOnly ||
        (result.isIspl && !getShownResult().excerpt))
      return std::nullopt;
    return render::renderPicture(format, [&] { return buildGraph(format); }, budget);
  }

 private:
  [[nodiscard]] const FormulaResult& getShownResult() const {
    return result.results[render::findShownResultIndex(result)];
  }

  [[nodiscard]] render::DotGraph buildGraph(render::PictureFormat format) const {
    const FormulaResult& shown = getShownResult();
    if (result.isIspl && !shown.excerpt) {
      budget_.check();
      throw base::BudgetExhausted(StopReason::Memory);
    }
    const models::ExplicitModel& model =
        (shown.excerpt ? shown.excerpt : context_.model)->getExplicit();
    if (drawsModelOnly_) return render::buildModelGraph(model, shown.valuations);
    return format == render::PictureFormat::Dot
               ? render::buildEvidenceGraph(model, shown, model.size())
               : render::buildDrawableEvidenceGraph(model, shown);
  }

  void requireDrawableModel() {
    const bool isDot = context_.arguments.has(kDot);
    if (isDot && !result.isIspl) return;
    const bool hasFewStates = result.stateCount <= render::kMaxSvgNodes;
    if (hasFewStates && (isDot || (result.isIspl && !getShownResult().excerpt) ||
                         render::isDrawable(buildGraph(render::PictureFormat::Dot))))
      return;
    throw text::InputError(std::format(
        "the model exceeds the {} states or {} edges of a picture; give a formula, to draw its "
        "evidence{}",
        render::kMaxSvgNodes, render::kMaxSvgEdges,
        !context_.isJsonRequest && (hasFewStates || !result.isIspl) ? ", or use --dot" : ""));
  }

  const JobContext& context_;
  mutable base::Budget budget_;  // for the layout of the graph, which shares the job's time
  bool drawsModelOnly_;
};

std::unique_ptr<Report> runCheck(JobContext& context) {
  CheckRequest request = makeCheckRequest(context);
  const bool isModelOnly = context.arguments.getFlag(kModelOnly);
  // The page sends a blank formula for those of an ISPL file; the command omits it.
  const bool isBlankFormula = text::stripLeadingSpaces(request.formula).empty();
  const bool mayDrawModel = request.wantsExcerpt && isBlankFormula && !request.isVerdictOnly &&
                            (isModelOnly || !context.wantsPicture);
  if (isModelOnly && !mayDrawModel) {
    throw text::InputError(
        context.isJsonRequest
            ? R"("model_only" requires "html", and excludes "formula" and "quiet")"
            : "--model-only requires --dot, --svg or --tikz");
  }
  const base::Budget readingBudget;
  if (std::unique_ptr<Report> failure = loadModel(context)) return failure;
  if (request.limits.time) *request.limits.time -= readingBudget.getElapsedTime();
  const bool omitsArgument = !context.isJsonRequest && isBlankFormula;
  if (omitsArgument && context.arguments.has(kCheckFormula))
    throw text::InputError("the formula is empty");
  if (mayDrawModel && (isModelOnly || !api::hasStoredFormulas(*context.model))) {
    request.formula = "true";
    // A state condition keeps the variables that the formula does not depend on.
    if (isIspl(*context.model) && !request.state) request.state = "TRUE";
    return std::make_unique<CheckReport>(context, request, true);
  }
  if (omitsArgument && !isIspl(*context.model))
    throw text::InputError("a JSON model has no formulas of its own, so give a formula");
  if (isBlankFormula) request.formula.clear();
  return std::make_unique<CheckReport>(context, request, false);
}

}  // namespace

ModelOptions makeModelOptions(const JobContext& context) {
  if (context.arguments.has(kUniform))
    throw text::InputError(
        "for uniform strategies, give --strategies uniform or --strategies uniform-subjective; "
        "MCMAS's -uniform means something else, as the manual's page on ISPL explains");
  return {.stutter = context.arguments.getFlag(kStutter), .limits = context.makeLimits("state")};
}

CheckRequest makeCheckRequest(JobContext& context) {
  Arguments& arguments = context.arguments;
  const std::string state = arguments.getText(kState);
  // The page sends an empty field, whereas an empty option is probably an unset shell variable.
  const bool hasState = context.isJsonRequest ? !state.empty() : arguments.has(kState);
  return {.formula = arguments.readInput(kCheckFormula),
          .state = hasState ? std::optional(state) : std::nullopt,
          .limits = context.makeLimits(""),
          .wantsExcerpt =
              context.wantsView || context.wantsPicture || getPictureFormat(arguments).has_value(),
          .syntax = getSyntax(arguments),
          .parameters = parseParameters(arguments),
          .strategies = getStrategies(arguments),
          .isVerdictOnly = arguments.getFlag(kQuiet)};
}

JobDescriptor describeCheckJob() {
  return {.name = "check",
          .command = "check",
          .summary = "Does a model satisfy a modal, temporal, strategic or epistemic formula?",
          .exitStatusHelp = "0 holds, 1 fails",
          .fields = {&kCheckModel, &kCheckFormula, &kSyntaxField, &kParametersField,
                     &kInteractiveField, &kState, &kStutter, &kStrategies, &kQuiet, &kDot, &kSvg,
                     &kCheckTikz, &kModelOnly, &kUniform, &kTuningField, &kBatchField, &kJsonField},
          .exclusiveGroups = {{&kCheckFormula, &kBatchField, &kInteractiveField, &kModelOnly},
                              {&kDot, &kSvg, &kCheckTikz, &kBatchField},
                              {&kDot, &kSvg, &kCheckTikz, &kQuiet},
                              {&kDot, &kSvg, &kCheckTikz, &kInteractiveField, &kJsonField}},
          .requiredGroups = {{&kCheckModel, &kInteractiveField}},
          .usage = kCheckUsage,
          .batchInput = &kCheckFormula,
          .run = runCheck,
          .prepareBatch = loadModel};
}

}  // namespace tactus::detail::service
