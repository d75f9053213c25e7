// The views of results, as the page shows them. `sat --html` wraps the same view in a document.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "render/automaton_formats.hpp"
#include "render/dot_graph.hpp"
#include "render/html_parts.hpp"
#include "tactus/automaton.hpp"
#include "tactus/check.hpp"
#include "tactus/english.hpp"
#include "tactus/hyper.hpp"
#include "tactus/monitor.hpp"
#include "tactus/sat.hpp"
#include "tactus/synth.hpp"
#include "tactus/traffic.hpp"

namespace tactus::detail::render {

Html renderSatHtml(const SatResult& result, Layout layout);
// It needs no script and makes no request.
std::string renderSatDocument(const SatResult& result, base::Budget& budget);

Html renderModelHtml(const DotGraph& graph);
Html renderCheckHtml(const Model& model, const CheckResult& result);
Html renderHyperHtml(const HyperRequest& request, const HyperResult& result);
Html renderTrafficHtml(const TrafficResult& result);

// The controller's text is ASCII AIGER. With its `machine`, the page can simulate it.
Html renderSynthHtml(const SynthResult& result, const std::optional<ControllerMachine>& machine);
Html renderCounterPlay(const CounterPlay& play);

// The true atoms of each step.
Html renderTraceSteps(std::span<const std::vector<std::string>> steps);
Html renderEnglishHtml(const EnglishResult& result);
Html renderExplanationHtml(const ExplainResult& result);
// `current` are the states that are highlighted.
Html renderAutomatonHtml(const AutomatonResult& result, std::span<const std::size_t> current);
// The trace so far, and buttons for the next step. `refused` is about one that was not taken.
Html renderMonitorHtml(const MonitorResult& result, const MonitorResult* refused);

}  // namespace tactus::detail::render
