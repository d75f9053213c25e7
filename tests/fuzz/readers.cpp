// A libFuzzer target for each reader, selected by TACTUS_READER. Parsed input is passed to its
// job under a short timeout, and the result is rendered. scripts/fuzz runs the targets.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <format>
#include <map>
#include <string>
#include <tuple>

#include "base/budget.hpp"
#include "render/hyper_text.hpp"
#include "render/model_rendering.hpp"
#include "render/monitor_text.hpp"
#include "render/outcome_text.hpp"
#include "render/requirement_text.hpp"
#include "render/result_html.hpp"
#include "render/synth_text.hpp"
#include "render/traffic_text.hpp"
#include "tactus/json.hpp"
#include "text/input_error.hpp"
#include "traffic/sumo_config.hpp"

namespace tactus::detail::test {
namespace {

Limits makeFuzzLimits() {
  return {.time = Seconds(0.02)};
}

// Splits `input` at the first "%%" line, which separates a model from its formula.
std::pair<std::string, std::string> splitInput(const std::string& input) {
  const std::size_t separatorIndex = input.find("\n%%\n");
  return {input.substr(0, separatorIndex),
          separatorIndex == std::string::npos ? "" : input.substr(separatorIndex + 4)};
}

template <class Result, class Renderer>
void renderResult(const Result& result, Renderer render) {
  if (!toJson(result).starts_with('{')) std::abort();
  if (isAnswered(result))
    render(result);
  else
    render::formatDiagnostic(result.error, "input");
}

void readFormula(const std::string& input) {
  renderResult(
      tactus::sat(
          {.formula = input, .wantsModel = true, .wantsCore = true, .limits = makeFuzzLimits()}),
      [](const SatResult& result) { return render::renderSatHtml(result, render::kInPage); });
  renderResult(
      automaton(
          {.specification = {input}, .format = AutomatonFormat::Spin, .limits = makeFuzzLimits()}),
      [](auto&) {});
  renderResult(explain(input, makeFuzzLimits()), render::renderExplanationHtml);
}

void readTlsf(const std::string& input) {
  renderResult(tactus::synth({.formula = input, .includeCore = true, .limits = makeFuzzLimits()}),
               render::formatSynthResult);
}

void readModel(const std::string& input) {
  const auto [text, formula] = splitInput(input);
  const ModelResult parsed =
      readModelText(text, {.stutter = input.size() % 2 == 0, .limits = makeFuzzLimits()});
  if (!parsed.model) return;
  renderResult(
      tactus::check(*parsed.model,
                    {.formula = formula, .limits = makeFuzzLimits(), .wantsExcerpt = true}),
      [&](const CheckResult& result) {
        return render::formatCheckResult(result) + render::renderCheckHtml(*parsed.model, result);
      });
}

void readProgram(const std::string& input) {
  HyperRequest request{.program = {}, .limits = makeFuzzLimits()};
  std::tie(request.program, request.formula) = splitInput(input);
  if (request.formula.empty())
    request.property = {static_cast<FlowProperty::Kind>(input.size() % 5)};
  renderResult(tactus::hyper(request), [&](const HyperResult& result) {
    return render::formatHyperResult(result) + render::renderHyperHtml(request, result);
  });
}

void readRoad(const std::string& input) {
  const auto [road, formula] = splitInput(input);
  renderResult(tactus::traffic({formula, road, true, makeFuzzLimits()}),
               render::formatTrafficResult);
}

void readSentences(const std::string& input) {
  renderResult(tactus::english({input, true, makeFuzzLimits()}), render::renderEnglishHtml);
}

void readTrace(const std::string& input, TraceFormat format) {
  MonitorRequest request;
  request.specification.text = R"(G(a -> X b) & G F "c d")";
  request.traceText = input;
  request.format = format;
  request.stepsListed = 9;
  request.limits = makeFuzzLimits();
  renderResult(tactus::monitor(request), render::formatMonitorResult);
}

void readNumericLog(const std::string& input, TraceFormat format) {
  renderResult(tactus::monitor({.specification = {R"(G(x + y > 1.5 -> (a U[1s,2s] m == "on")))"},
                                .traceText = input,
                                .format = format,
                                .limits = makeFuzzLimits(),
                                .holdsValues = true,
                                .listsAllViolations = true,
                                .wantsPlot = true}),
               render::formatMonitorResult);
}

// Replaces the contents of descriptor `file` with `text`, and returns its path.
std::string writeMemoryFile(int file, const std::string& text) {
  if (ftruncate(file, 0) != 0 || pwrite(file, text.data(), text.size(), 0) < 0) std::abort();
  return "/proc/self/fd/" + std::to_string(file);
}

// `network` and `routes` may be empty.
void checkSumoFiles(const std::string& recording, const std::string& network,
                    const std::string& routes) {
  static const int recordingFile = memfd_create("recording", 0);
  static const int networkFile = memfd_create("network", 0);
  static const int routeFile = memfd_create("routes", 0);
  static const std::string configPath = writeMemoryFile(
      memfd_create("config", 0), std::format(R"(<c><net-file value="{}"/></c>)", networkFile));
  // An <include>, in UTF-8 or UTF-16, would open a path that the fuzzer chose.
  if (routes.contains("include") || routes.contains('\0')) return;
  writeMemoryFile(networkFile, network);
  RecordingRequest request{.formula = "<@ re(ego) ; free & length > 2 @>",
                           .file = writeMemoryFile(recordingFile, recording),
                           .headway = "0.5",
                           .onViolation = [](const Violation& violation) { toJson(violation); },
                           .limits = makeFuzzLimits(),
                           .sumoConfigFile = network.empty() ? "" : configPath};
  if (!routes.empty()) request.vehicleTypeFiles = {writeMemoryFile(routeFile, routes)};
  renderResult(checkRecording(request), render::formatRecordingResult);
}

// The part after "%%", if present, is both the network and the route file.
void readRecording(const std::string& input) {
  const auto [recording, network] = splitInput(input);
  checkSumoFiles(recording, network, network);
}

// It uses the lanes and types that the seeds of `network` and `routes` define.
constexpr const char* kRecording = R"(<fcd-export><timestep time="0">
<vehicle id="a" type="t" speed="13.5" pos="18" lane="e_0" x="18" y="0" signals="2"/>
<vehicle id="b" type="u" speed="0" pos="9" lane="e_1" x="9" y="3.2"/></timestep><timestep time="1">
<vehicle id="a" type="t@a" speed="2" pos="1" lane="f_0" x="24" y="0"/>
<vehicle id="b" type="u" speed="0" pos="9" lane="e_1" x="9" y="7"/></timestep></fcd-export>)";

// The files that the configuration names are not opened.
void readSumoConfiguration(const std::string& input) {
  static const int file = memfd_create("config", 0);
  base::Budget budget(Limits{});
  try {
    traffic::readSumoConfig(writeMemoryFile(file, input), budget);
  } catch (const text::InputError& error) {
    render::formatDiagnostic(error.getDiagnostic(), "input");
  }
}

}  // namespace
}  // namespace tactus::detail::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace tactus::detail::test;
  using tactus::TraceFormat;
  static const std::map<std::string, void (*)(const std::string&)> kReaders{
      {"formula", readFormula},
      {"definitions", readFormula},
      {"tlsf", readTlsf},
      {"aiger", readModel},
      {"json", readModel},
      {"ispl", readModel},
      {"smv", readModel},
      {"program", readProgram},
      {"road", readRoad},
      {"sentences", readSentences},
      {"fretish", readSentences},
      {"fret", readSentences},
      {"trace", [](const std::string& input) { readTrace(input, TraceFormat::Text); }},
      {"log", [](const std::string& input) { readNumericLog(input, TraceFormat::Csv); }},
      {"jsonl", [](const std::string& input) { readNumericLog(input, TraceFormat::JsonLines); }},
      {"csv", [](const std::string& input) { readTrace(input, TraceFormat::Csv); }},
      {"fcd", readRecording},
      {"network", [](const std::string& input) { checkSumoFiles(kRecording, input, ""); }},
      {"routes", [](const std::string& input) { checkSumoFiles(kRecording, "", input); }},
      {"sumocfg", readSumoConfiguration}};
  static const char* const name = std::getenv("TACTUS_READER");  // NOLINT(concurrency-mt-unsafe)
  kReaders.at(name == nullptr ? "formula" : name)(std::string(bytes, bytes + size));
  return 0;
}
