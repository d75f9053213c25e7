// Selects the steps and signals for the picture of a monitor's verdict.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "monitor/specification_monitor.hpp"
#include "monitor/step_decoder.hpp"
#include "tactus/monitor.hpp"

namespace tactus::detail::api {

// The greatest distance of a drawn step from that of the verdict.
inline constexpr std::size_t kMaxPlotDistance = 2000;

struct PlotSource {
  const logic::FormulaManager& formulas;
  std::span<const logic::Requirement> requirements;
  const monitor::SpecificationMonitor& monitor;
  std::span<const std::size_t> slots;
  const monitor::StepDecoder* decoder;  // null for a text trace
};

// The atoms of the failed requirements, or else of all, as a set.
std::vector<logic::AtomId> listRelevantAtoms(const logic::FormulaManager& formulas,
                                             std::span<const logic::Requirement> requirements,
                                             const MonitorResult& result);

// The signals of the failed requirements around the failure, or else all up to the last step.
std::string drawMonitorPlot(const PlotSource& source, const MonitorResult& result);

}  // namespace tactus::detail::api
