// The job `sat`.
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "base/budget.hpp"
#include "logic/frames.hpp"
#include "logic/parser.hpp"
#include "models/model.hpp"
#include "render/model_rendering.hpp"
#include "render/outcome_text.hpp"
#include "render/picture.hpp"
#include "render/result_html.hpp"
#include "render/tableau_phases.hpp"
#include "render/tuning_text.hpp"
#include "service/common_fields.hpp"
#include "service/jobs/jobs.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::service {
namespace {

constexpr auto kGraphNames =
    std::to_array<std::string_view>({"pretableau", "initial", "final", "model"});

constexpr Field kSatFormula = makeFormulaField("formula", "For example '<<a>>(G p & F q)'");
constexpr Field kValid{FieldType::Flag, "valid", "--valid", "",
                       "Ask whether the formula is true everywhere"};
constexpr Field kConclusion{.type = FieldType::Input,
                            .member = "entails",
                            .option = "--entails",
                            .valueName = "FORMULA",
                            .help = "Ask whether this conclusion follows from the formula",
                            .maxBytes = logic::kMaxFormulaBytes};
constexpr Field kAgents{FieldType::Names, "agents", "--agents", "a,b",
                        "Add agents that the formula does not name"};
constexpr Field kFrames{FieldType::Text, "frames", "--frames", "CLASS",
                        "Read Box and Diamond over the frames K, D, T, B, K4, S4, KD45 or S5"};
constexpr Field kWantsModel{FieldType::Flag, "model"};
constexpr Field kModelFile{FieldType::OutputFile, "", "--model", "FILE",
                           "Write a model, or with --valid or --entails a countermodel"};
constexpr Field kCore{FieldType::Flag, "core", "--core", "",
                      "Name the conjuncts that conflict, or the premises that --entails needs"};
constexpr Field kTableau{FieldType::Flag, "tableau", "-v,--verbose", "",
                         "Show the three phases of the tableau"};
constexpr Field kGraph{.type = FieldType::Text,
                       .option = "--dot",
                       .valueName = "[GRAPH]",
                       .help = "Print a graph: pretableau, initial, final (default) or model",
                       .choices = kGraphNames,
                       .implicitValue = "final"};
constexpr Field kSatTikz{FieldType::Flag, "", "--tikz", "",
                         "Print the model or countermodel as TikZ, for LaTeX"};
constexpr Field kDocument{FieldType::Flag, "", "--html", "",
                          "Print a page with the verdict, evidence and graphs"};
constexpr Field kEngine{FieldType::Text, "engine", "--engine", "NAME",
                        "Run one engine alone: tableau, abstraction, eager, single-path, bmc, "
                        "symbolic, ltl-game, ltl-relaxation or ltl-abstraction"};
constexpr Field kStatistics{FieldType::Flag, "stats", "--stats", "",
                            "Show which engine decided, and the work of each"};

// Frames have no tableau, so the default graph is then the model.
std::string getGraphName(const Arguments& arguments) {
  if (arguments.has(kSatTikz)) return "model";
  const std::string name = arguments.getText(kGraph);
  return name == kGraph.implicitValue && arguments.has(kFrames) ? "model" : name;
}

// A graph that the result lacks is empty, so that a pipe to Graphviz still works.
render::DotGraph buildSatGraph(std::string_view name, const SatResult& result) {
  if (name == "model" && result.model) return render::buildModelGraph(result.model->getExplicit());
  if (name != "model" && result.tableau) {
    const Phase laterPhase = name == "initial" ? Phase::Initial : Phase::Final;
    return render::buildPhaseGraph(*result.tableau,
                                   name == "pretableau" ? Phase::Pretableau : laterPhase);
  }
  return {.caption = {render::formatVerdict(result), name == "model" ? "no model" : "no tableau"},
          .nodes = {},
          .edges = {}};
}

// A conclusion that is not in a file is named by its option, to distinguish it from the formula.
void locateErrorInConclusion(Report& report, const Arguments& arguments) {
  report.errorInput = &kConclusion;
  if (!arguments.getPath(kConclusion)) report.errorFile = kConclusion.option;
}

class SatReport : public BasicReport<SatResult> {
 public:
  explicit SatReport(JobContext& context)
      : BasicReport({}, kSatFormula), arguments_(context.arguments) {
    SatRequest request = makeSatRequest(context);
    request.onVerdict = [&](const SatResult& bare) { announceVerdict(bare, context); };
    budget_.emplace(request.limits);
    result = tactus::sat(request);
    notes = result.notes;
    if (result.isErrorInConclusion) locateErrorInConclusion(*this, arguments_);
  }

  std::string formatLine() override {
    std::string line = render::formatVerdict(result);
    if (!result.core.empty()) line += ": " + render::formatCore(result, "; ");
    if (result.core.empty() && result.hasPremiseCore) line += " without premises";
    if (result.statistics) line += " (" + render::formatStatisticsLine(*result.statistics) + ")";
    return line;
  }

  std::string formatOutput() override {
    if (arguments_.getFlag(kDocument) && budget_)
      return render::renderSatDocument(result, *budget_);
    if (arguments_.has(kSatTikz) && budget_) {
      return render::renderPicture(
          render::PictureFormat::Tikz, [&] { return buildSatGraph("model", result); },
          render::formatVerdict(result), *budget_, notes);
    }
    if (arguments_.has(kGraph))
      return render::renderDot(buildSatGraph(getGraphName(arguments_), result));
    const std::string text = render::formatSatResult(result, arguments_.getText(kModelFile));
    return isAnswered(result) ? text.substr(printedByteCount_) : text;
  }

  std::optional<std::string> renderFile(const Field& /*field*/) override {
    return result.model ? std::optional(modelToJson(*result.model)) : std::nullopt;
  }

  [[nodiscard]] std::optional<std::string> renderPicture(std::string_view part,
                                                         render::PictureFormat format,
                                                         base::Budget& budget) const override {
    return render::renderPicture(format, [&] { return buildSatGraph(part, result); }, budget);
  }

 private:
  std::optional<render::Html> renderAnswer() override {
    return render::renderSatHtml(result, render::kInPage);
  }

  // Evidence can take far longer than the verdict.
  void announceVerdict(const SatResult& bare, JobContext& context) {
    context.progressPrefix = render::formatVerdict(bare) + "; seeking evidence, ";
    if (context.wantsView) context.showPreview(render::renderSatHtml(bare, render::kInPage));
    if (!context.printPart || context.isJson || arguments_.has(kDocument) ||
        arguments_.has(kGraph) || arguments_.has(kSatTikz) || arguments_.has(kModelFile))
      return;
    const std::string line = render::formatVerdict(bare) + "\n";
    context.printPart(line);
    printedByteCount_ = line.size();
  }

  const Arguments& arguments_;
  std::optional<base::Budget> budget_;  // for the layout of graphs, which shares the job's time
  std::size_t printedByteCount_ = 0;
};

std::optional<Diagnostic> findSyntaxError(const std::string& formula, const SatRequest& request) {
  logic::FormulaManager formulas;
  base::Budget budget;
  try {
    logic::parseFormula(formula, formulas, budget,
                        {.logic = logic::Logic::Strategic,
                         .syntax = request.syntax,
                         .isFinite = request.isFinite,
                         .hasFrames = request.frames.has_value()});
  } catch (const text::InputError& error) {
    return error.getDiagnostic();
  }
  return std::nullopt;
}

// An invalid option or conclusion is one error, and not one for each line of the batch.
std::unique_ptr<Report> checkSatOptions(JobContext& context) {
  SatRequest request = makeSatRequest(context);
  request.formula = "p";
  request.parameters.clear();
  const std::optional<std::string> conclusion = std::exchange(request.conclusion, std::nullopt);
  const SatResult result = tactus::sat(request);
  if (result.verdict == Verdict::Error)
    return std::make_unique<BasicReport<Outcome>>(result, kSatFormula);
  const auto error = conclusion ? findSyntaxError(*conclusion, request) : std::nullopt;
  if (!error) return nullptr;
  auto report = std::make_unique<BasicReport<Outcome>>(
      Outcome{.verdict = Verdict::Error, .error = *error}, kSatFormula);
  locateErrorInConclusion(*report, context.arguments);
  return report;
}

}  // namespace

SatRequest makeSatRequest(JobContext& context) {
  Arguments& arguments = context.arguments;
  const Syntax syntax = getSyntax(arguments);
  const std::string agentList = arguments.getText(kAgents);
  const std::string graph = getGraphName(arguments);
  if (arguments.has(kEngine) && arguments.getText(kEngine).empty()) {
    throw text::InputError("the engine's name is empty; the engines are " +
                           text::joinStrings(listSatEngines(), ", "));
  }
  const bool isDocument = arguments.getFlag(kDocument);
  const bool isSingleCommand = !context.isJsonRequest && !arguments.has(kBatchField);
  return {.formula = arguments.readInput(kSatFormula),
          .validity = arguments.getFlag(kValid),
          .agents = agentList.empty() ? arguments.getNames(kAgents)
                                      : logic::parseAgentList(agentList, syntax),
          .wantsModel = arguments.getFlag(kWantsModel) || arguments.has(kModelFile) ||
                        graph == "model" || isDocument ||
                        (isSingleCommand && (arguments.has(kValid) || arguments.has(kConclusion))),
          .wantsCore = arguments.getFlag(kCore) || isDocument,
          .wantsTableau =
              arguments.getFlag(kTableau) || isDocument || (!graph.empty() && graph != "model"),
          .limits = context.makeLimits("prestate"),
          .syntax = syntax,
          .engine = arguments.getText(kEngine),
          .includeStatistics = arguments.getFlag(kStatistics),
          .conclusion = arguments.has(kConclusion) ? std::optional(arguments.readInput(kConclusion))
                                                   : std::nullopt,
          .isFinite = arguments.getFlag(kFiniteField),
          .parameters = parseParameters(arguments),
          .frames = arguments.has(kFrames)
                        ? std::optional(logic::parseFrameClass(arguments.getText(kFrames)))
                        : std::nullopt};
}

JobDescriptor describeSatJob() {
  return {
      .name = "sat",
      .command = "sat",
      .summary = "Is an ATL*, CTL*, LTL or modal formula satisfiable?",
      .exitStatusHelp = "0 satisfiable or holds, 1 unsatisfiable or fails",
      .fields = {&kSatFormula, &kSyntaxField, &kFiniteField, &kParametersField, &kInteractiveField,
                 &kValid,      &kConclusion,  &kAgents,      &kFrames,          &kWantsModel,
                 &kModelFile,  &kCore,        &kTableau,     &kGraph,           &kSatTikz,
                 &kDocument,   &kEngine,      &kStatistics,  &kTuningField,     &kThreadsField,
                 &kBatchField, &kJsonField},
      .exclusiveGroups = {{&kSatFormula, &kBatchField, &kInteractiveField},
                          {&kValid, &kConclusion},
                          {&kGraph, &kSatTikz, &kDocument, &kTableau, &kBatchField},
                          {&kGraph, &kSatTikz, &kDocument, &kInteractiveField, &kJsonField},
                          {&kGraph, &kSatTikz, &kDocument, &kStatistics},
                          {&kModelFile, &kBatchField, &kInteractiveField}},
      .outputFormats = {&kGraph, &kSatTikz, &kDocument, &kStatistics, &kJsonField},
      .requiredGroups = {{&kSatFormula, &kBatchField, &kInteractiveField}},
      .usage = "give a formula, -f FILE, --batch FILE or -i, as in: tactus sat '<<a>>G p'",
      .batchInput = &kSatFormula,
      .run = makeReport<SatReport>,
      .prepareBatch = checkSatOptions};
}

}  // namespace tactus::detail::service
