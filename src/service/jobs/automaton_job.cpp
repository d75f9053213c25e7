// The job `automaton`.
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "render/automaton_formats.hpp"
#include "render/result_html.hpp"
#include "service/common_fields.hpp"
#include "service/jobs/jobs.hpp"
#include "tactus/automaton.hpp"

namespace tactus::detail::service {
namespace {

constexpr auto kFormatNames = std::to_array<std::string_view>({"hoa", "dot", "svg", "spin"});

constexpr Field kAutomatonFormula =
    makeFormulaField("specification", "For example 'G(request -> F grant)'");
constexpr Field kFormat{
    FieldType::Text, "format", "--format", "FORMAT", "hoa (default), dot, svg or spin",
    kFormatNames};
constexpr Field kParity{FieldType::Flag, "parity", "--parity", "",
                        "Make it deterministic, with parity acceptance"};
constexpr Field kPrefixSteps{FieldType::Steps, "steps"};  // the view marks the states after them

AutomatonFormat getAutomatonFormat(const JobContext& context) {
  const std::string name = context.arguments.getText(kFormat);
  if (name == "dot") return AutomatonFormat::Dot;
  if (name == "svg") return AutomatonFormat::Svg;
  if (name == "spin") return AutomatonFormat::Spin;
  return name.empty() && context.isJson ? AutomatonFormat::None : AutomatonFormat::Hoa;
}

class AutomatonReport : public BasicReport<AutomatonResult> {
 public:
  explicit AutomatonReport(JobContext& context)
      : BasicReport({}, kAutomatonFormula), arguments_(context.arguments) {
    result = automaton({.specification = readSpecification(context.arguments, kAutomatonFormula),
                        .acceptance = arguments_.getFlag(kParity) ? Automaton::Acceptance::Parity
                                                                  : Automaton::Acceptance::Buchi,
                        .format = getAutomatonFormat(context),
                        .limits = context.makeLimits("state")});
  }

  std::string formatLine() override { return formatOutput(); }

  [[nodiscard]] std::optional<std::string> renderPicture(std::string_view /*part*/,
                                                         render::PictureFormat format,
                                                         base::Budget& budget) const override {
    if (!isAnswered(result)) return std::nullopt;
    return render::renderPicture(
        format, [&] { return render::buildAutomatonGraph(result.automaton); }, budget);
  }

 private:
  std::string formatAnswer() override { return result.text; }

  std::optional<render::Html> renderAnswer() override {
    if (!arguments_.has(kPrefixSteps)) return render::renderAutomatonHtml(result, {});
    return render::renderAutomatonHtml(
        result, statesAfter(result.automaton, arguments_.getSteps(kPrefixSteps)));
  }

  const Arguments& arguments_;
};

}  // namespace

JobDescriptor describeAutomatonJob() {
  return {.name = "automaton",
          .command = "automaton",
          .summary = "Translate LTL or English to a Büchi automaton, a parity automaton or a DFA",
          .exitStatusHelp = "0 done",
          .fields = {&kAutomatonFormula, &kSyntaxField, &kFiniteField, &kParametersField,
                     &kEnglishField, &kFormat, &kParity, &kPrefixSteps, &kBatchField, &kJsonField},
          .exclusiveGroups = {{&kAutomatonFormula, &kBatchField},
                              {&kSyntaxField, &kEnglishField},
                              {&kParametersField, &kEnglishField}},
          .requiredGroups = {{&kAutomatonFormula, &kBatchField}},
          .usage = "give a formula, as in: tactus automaton 'G(request -> F grant)'",
          .batchInput = &kAutomatonFormula,
          .run = makeReport<AutomatonReport>};
}

}  // namespace tactus::detail::service
