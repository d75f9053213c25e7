#include "api/monitor_plot.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "render/monitor_text.hpp"
#include "render/requirement_text.hpp"
#include "render/signal_plot.hpp"

namespace tactus::detail::api {
namespace {

constexpr std::size_t kMaxPlottedSeries = 24;
constexpr std::size_t kMaxPlottedTexts = 256;
constexpr std::uint64_t kMinPlotMargin = 20;

// Where the values of a series are: in a slot of the blocks, or else among their samples.
struct SeriesSource {
  std::size_t index;
  bool isSampled;
};

std::vector<SeriesSource> addSeries(const PlotSource& source, const MonitorResult& result,
                                    render::SignalPlot& plot) {
  std::vector<SeriesSource> sources;
  base::HashSet<logic::AtomId> plottedColumns;
  for (const logic::AtomId atom : listRelevantAtoms(source.formulas, source.requirements, result)) {
    if (sources.size() >= kMaxPlottedSeries) break;
    if (source.formulas.findComparison(atom) == nullptr) {
      sources.push_back({source.slots[base::toIndex(atom)], false});
      plot.series.push_back({std::string(source.formulas.getName(atom)), {}, {"false", "true"}});
      continue;
    }
    for (const logic::AtomId id : source.decoder->getColumns(atom)) {
      if (!plottedColumns.insert(id).second) continue;
      const monitor::StepDecoder::Column& column = source.decoder->getColumn(id);
      sources.push_back({column.sampleIndex, true});
      plot.series.push_back(
          {std::string(source.decoder->getColumnNames().getName(id)), {}, {}, column.thresholds});
    }
  }
  return sources;
}

// A text becomes the index of its label.
double convertSample(const monitor::Sample& sample, std::vector<std::string>& labels) {
  if (const auto* number = std::get_if<logic::Decimal>(&sample))
    return logic::convertToDouble(*number);
  const auto& label = std::get<std::string>(sample);
  const auto index = std::ranges::find(labels, label) - labels.begin();
  if (index == std::ssize(labels) && labels.size() < kMaxPlottedTexts) labels.push_back(label);
  return static_cast<double>(index);
}

void appendValues(const monitor::StepBlock& block, std::size_t step,
                  std::span<const SeriesSource> sources, render::SignalPlot& plot) {
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const auto [index, isSampled] = sources[i];
    plot.series[i].values.push_back(
        isSampled ? convertSample(block.getSample(index, step), plot.series[i].labels)
                  : static_cast<double>(block.isTrue(index, step)));
  }
}

render::SignalPlot::Step describeStep(const monitor::StepLocation& location,
                                      const monitor::StepDecoder* decoder) {
  if (location.time)
    return {static_cast<double>(*location.time), decoder->formatTime(location.time)};
  return {static_cast<double>(location.step), std::to_string(location.step)};
}

}  // namespace

std::vector<logic::AtomId> listRelevantAtoms(const logic::FormulaManager& formulas,
                                             std::span<const logic::Requirement> requirements,
                                             const MonitorResult& result) {
  std::vector<logic::FormulaId> worklist;
  for (std::size_t i = 0; i < requirements.size(); ++i) {
    if (result.failed.empty() || std::ranges::contains(result.failed, i))
      worklist.push_back(requirements[i].formula);
  }
  std::vector<logic::AtomId> atoms;
  for (base::HashSet<logic::FormulaId> visited; !worklist.empty();) {
    const logic::FormulaId f = worklist.back();
    worklist.pop_back();
    if (!visited.insert(f).second) continue;
    base::append(worklist, formulas.getOperands(f));
    if (formulas.getOp(f) == logic::Op::Atom) atoms.push_back(formulas.getAtom(f));
  }
  base::makeSet(atoms);
  return atoms;
}

std::string drawMonitorPlot(const PlotSource& source, const MonitorResult& result) {
  render::SignalPlot plot{render::formatMonitorSummary(result),
                          result.time.empty() ? "step" : "time"};
  if (!result.failed.empty())
    plot.title += ": " + render::formatRequirementNames(result.failed, result.requirements);
  const std::vector<SeriesSource> sources = addSeries(source, result, plot);
  const auto violations = source.monitor.getFirstViolations();
  const std::uint64_t start = violations.empty() ? result.step : violations[0].first.step;
  const std::uint64_t margin = std::max(kMinPlotMargin, (result.step - start) / 2);
  const std::uint64_t maxLookBack = std::min<std::uint64_t>(
      kMaxPlotDistance,
      result.verdict == Verdict::Fails ? result.step - start + margin : result.step);
  const std::uint64_t lastStep = result.step + std::min<std::uint64_t>(margin, kMaxPlotDistance);
  for (const auto& [block, previousStepCount] : source.monitor.getContext()) {
    for (std::size_t index = 0; index < block.size(); ++index) {
      const monitor::StepLocation location = block.getLocation(index, previousStepCount);
      const std::uint64_t step = location.step;
      if (step + maxLookBack < result.step || step > lastStep) continue;
      if (step >= start && !plot.violationStart) plot.violationStart = plot.steps.size();
      if (step == result.step && result.verdict == Verdict::Fails)
        plot.verdictStep = plot.steps.size();
      plot.steps.push_back(describeStep(location, source.decoder));
      appendValues(block, index, sources, plot);
    }
  }
  return render::renderSignalPlot(plot);
}

}  // namespace tactus::detail::api
