#include "tactus/monitor.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "api/guarded.hpp"
#include "api/monitor_plot.hpp"
#include "api/requirements.hpp"
#include "automata/public_automaton.hpp"
#include "logic/ambiguous_words.hpp"
#include "logic/printer.hpp"
#include "monitor/ambiguity_tracker.hpp"
#include "monitor/next_steps.hpp"
#include "monitor/pending_obligations.hpp"
#include "monitor/trace_stream.hpp"
#include "render/automaton_formats.hpp"

namespace tactus {
namespace detail::api {

// The state of one trace. Errors in the trace leave `isErrorInTrace` set.
// NOLINTNEXTLINE(misc-use-internal-linkage): `Monitor::State` has one
class MonitorRun {
 public:
  // `request` and `isErrorInTrace` must outlive it.
  MonitorRun(const MonitorRequest& request, bool& isErrorInTrace)
      : request_(request),
        isErrorInTrace_(isErrorInTrace),
        budget_(request.limits),
        requirements_(
            readRequirements(request.specification, formulas_, budget_, &ambiguousWords_)),
        namedRequirements_(describeRequirements(formulas_, requirements_)),
        ambiguity_(formulas_, requirements_, ambiguousWords_, budget_),
        reader_(createReader()),
        classifier_(formulas_,
                    request.specification.isFinite ? logic::IsSatisfiable()
                                                   : makeSatOracle(formulas_, budget_),
                    budget_),
        monitor_(formulas_, requirements_,
                 {request.specification.isFinite, request.listsAllViolations, request.stepsListed,
                  request.wantsPlot ? kMaxPlotDistance : 0},
                 classifier_, budget_) {
    if (!request.onViolation || !request.listsAllViolations) return;
    monitor_.getTracker()->onViolation = [this](const monitor::StepRun& run) {
      request_.onViolation(describeViolation(run), namedRequirements_[run.requirement]);
    };
  }

  void readFile(const std::string& path) {
    isErrorInTrace_ = true;
    io::InputFile file(path);
    monitor::monitorFile(file, *reader_, monitor_, ambiguity_, budget_);
    isErrorInTrace_ = false;
  }

  // As in any trace, a bad line or a limit does not void a verdict that precedes it.
  void readTrace(std::vector<std::string>& notes) {
    const auto addNote = [&](std::string_view reason) {
      if (!request_.listsAllViolations || getVerdict() != Verdict::Fails || !isErrorInTrace_ ||
          monitor_.getStepCount() == 0)
        return false;
      isErrorInTrace_ = false;
      notes.push_back(std::format("violations are listed only up to step {}: {}",
                                  monitor_.getStepCount(), reason));
      return true;
    };
    try {
      request_.traceFile ? readFile(*request_.traceFile) : readText(request_.traceText);
      finishTrace();
    } catch (const text::InputError& error) {
      if (!addNote(std::format("line {}: {}", error.getDiagnostic().line, error.what()))) throw;
    } catch (const base::BudgetExhausted& exhausted) {
      if (!addNote(render::formatStopReason(exhausted.getReason()))) throw;
    }
  }

  void readText(std::string_view text) {
    isErrorInTrace_ = true;
    monitor::monitorString(text, *reader_, monitor_, ambiguity_, budget_);
    isErrorInTrace_ = false;
  }

  // The format must be JSON Lines.
  void readStep(const StepValues& values) {
    isErrorInTrace_ = true;
    monitor::monitorStep(values, dynamic_cast<monitor::KeyedReader&>(*reader_), monitor_,
                         ambiguity_, budget_);
    isErrorInTrace_ = false;
  }

  void finishTrace() {
    if (!request_.specification.isFinite) return;
    isDecidedByEnd_ = isDecidedByEnd_ || getVerdict() == Verdict::Open;
    if (monitor_.getStepCount() > 0) return monitor_.finishTrace();
    isErrorInTrace_ = isDecidedByEnd_;
    if (isDecidedByEnd_)
      throw text::InputError("the trace is empty, and a finite trace needs at least one step");
  }

  [[nodiscard]] Verdict getVerdict() const { return monitor_.getVerdict(); }

  void describeSpecification(MonitorResult& result) const {
    result.requirements = namedRequirements_;
    result.atoms = automata::listAtomNames(formulas_);
  }

  Verdict describeVerdict(MonitorResult& result) {
    const monitor::StepSnapshot snapshot = monitor_.getVerdictStep();
    result.verdict = getVerdict();
    result.step = snapshot.location.step;
    result.line = snapshot.location.line;
    result.time = describePosition(snapshot.location).time;
    result.trueAtoms = automata::listAtomNames(formulas_, snapshot.trueAtoms);
    result.isDecidedByEnd = isDecidedByEnd_;
    result.format = format_;
    result.unknownNames = reader_->getUnknownNames();
    result.respeltNames = reader_->getRespeltNames();
    for (const std::vector<logic::AtomId>& step : monitor_.getRecordedSteps()) {
      if (result.steps.size() < result.step)
        result.steps.push_back(automata::listAtomNames(formulas_, step));
    }
    if (getVerdict() == Verdict::Fails) addViolations(result);
    if (!snapshot.samples.empty() && !isDecidedByEnd_) addSignalValues(snapshot, result);
    if (getVerdict() == Verdict::Open ||
        (getVerdict() == Verdict::Fails && request_.listsAllViolations))
      tryAddEvidence("pending obligations", result.notes, [&] { addPendingObligations(result); });
    if (getVerdict() == Verdict::Open && request_.wantsNextSteps && !monitor_.hasTimedRequirement())
      tryAddEvidence("next steps", result.notes, [&] { addNextSteps(result); });
    if (request_.wantsPlot) {
      result.svg = drawMonitorPlot(
          {formulas_, requirements_, monitor_, reader_->getSlots(), decoder_.get()}, result);
    }
    return getVerdict();
  }

 private:
  static constexpr std::size_t kMaxObligationLength = 1000;
  static constexpr std::size_t kMaxObligationsPerRequirement = 10;

  // A text trace has no values and no columns, so a trace that needs those is a table.
  std::unique_ptr<monitor::TraceReader> createReader() {
    const bool needsColumns = !formulas_.getComparisonAtoms().empty() ||
                              formulas_.hasTimeBounds() || !request_.timeColumn.empty() ||
                              !request_.columnNames.empty() || request_.holdsValues;
    if (format_ == TraceFormat::Text && needsColumns) format_ = TraceFormat::Csv;
    if (format_ == TraceFormat::Text) return monitor::makeTextReader(formulas_, makeNameCallback());
    // Without a decoder, rows of truth values have a faster path.
    if (format_ == TraceFormat::Csv && !needsColumns && !request_.listsAllViolations &&
        !request_.wantsPlot)
      return monitor::makeCsvReader(formulas_, makeNameCallback());
    decoder_ = std::make_unique<monitor::StepDecoder>(
        formulas_,
        monitor::DecoderOptions{request_.columnNames, request_.timeColumn, request_.holdsValues});
    if (format_ == TraceFormat::JsonLines)
      return monitor::makeJsonLinesReader(*decoder_, makeNameCallback());
    return monitor::makeCsvReader(*decoder_, makeNameCallback(),
                                  request_.format == TraceFormat::Text);
  }

  monitor::NameCallback makeNameCallback() {
    if (ambiguousWords_.empty()) return {};
    return [this](std::string_view name, std::optional<logic::AtomId> id) {
      isErrorInTrace_ = false;  // this error is located in the formula
      ambiguity_.recordName(name, id && decoder_ ? decoder_->getColumn(*id).atom : id);
      isErrorInTrace_ = true;
    };
  }

  [[nodiscard]] TracePosition describePosition(const monitor::StepLocation& location) const {
    return {location.step, location.line, decoder_ ? decoder_->formatTime(location.time) : ""};
  }

  [[nodiscard]] TraceViolation describeViolation(const monitor::StepRun& run) const {
    return {run.requirement, describePosition(run.first), describePosition(run.last)};
  }

  void addViolations(MonitorResult& result) {
    tryAddEvidence("cause", result.notes, [&] {
      monitor::ViolationCause cause = monitor_.findViolationCause();
      result.failed = std::move(cause.requirements);
      result.failTogether = cause.isJoint;
    });
    const monitor::ViolationTracker* tracker = monitor_.getTracker();
    if (!request_.listsAllViolations && monitor_.getFirstViolations().empty()) return;
    for (const monitor::StepRun& run : tracker->listViolations())
      result.violations.push_back(describeViolation(run));
    result.unlistedViolationCount = tracker->getUnlistedCount();
  }

  void addSignalValues(const monitor::StepSnapshot& snapshot, MonitorResult& result) const {
    if (result.failed.empty()) return;
    for (const logic::AtomId id :
         decoder_->listSignalColumns(listRelevantAtoms(formulas_, requirements_, result))) {
      result.values.push_back(
          {std::string(decoder_->getColumnNames().getName(id)),
           monitor::formatSample(snapshot.samples[decoder_->getColumn(id).sampleIndex])});
    }
  }

  void addPendingObligations(MonitorResult& result) {
    const auto print = [&](logic::FormulaId f) {
      return logic::printFormula(formulas_, f, {.maxLength = kMaxObligationLength});
    };
    if (const monitor::ViolationTracker* tracker = monitor_.getTracker()) {
      for (const auto& [index, location] : tracker->findFirstPendingSteps()) {
        const logic::FormulaId response =
            monitor::findResponse(formulas_, requirements_[index].formula);
        result.pending.push_back({index, print(response), describePosition(location)});
      }
    }
    if (request_.listsAllViolations) return;
    const monitor::ActiveStates& activeStates = monitor_.getExactMonitor().getActiveStates();
    for (std::size_t index = 0; index < activeStates.size(); ++index) {
      std::vector obligations = monitor::listObligations(formulas_, activeStates[index], budget_);
      obligations.resize(std::min(obligations.size(), kMaxObligationsPerRequirement));
      for (const logic::FormulaId f : obligations) result.pending.push_back({index, print(f), {}});
    }
    std::ranges::stable_sort(result.pending, {}, &PendingObligation::requirement);
  }

  void addNextSteps(MonitorResult& result) {
    const auto formatCondition = [&](const Condition& condition) {
      return render::formatCondition(condition, result.atoms);
    };
    result.next = monitor::computeNextSteps(monitor_.getExactMonitor().getActiveStates(), formulas_,
                                            classifier_, formatCondition, budget_);
  }

  const MonitorRequest& request_;
  bool& isErrorInTrace_;
  TraceFormat format_ = request_.format;
  base::Budget budget_;
  logic::FormulaManager formulas_;
  logic::AmbiguousWords ambiguousWords_;
  std::vector<logic::Requirement> requirements_;
  std::vector<NamedRequirement> namedRequirements_;
  monitor::AmbiguityTracker ambiguity_;
  std::unique_ptr<monitor::StepDecoder> decoder_;
  std::unique_ptr<monitor::TraceReader> reader_;
  monitor::PrefixClassifier classifier_;
  monitor::SpecificationMonitor monitor_;
  bool isDecidedByEnd_ = false;
};

}  // namespace detail::api

MonitorResult monitor(const MonitorRequest& request) {
  MonitorResult result;
  static_cast<Outcome&>(result) = detail::api::runGuarded([&] {
    detail::api::MonitorRun run(request, result.isErrorInTrace);
    run.describeSpecification(result);
    run.readTrace(result.notes);
    return run.describeVerdict(result);
  });
  return result;
}

struct Monitor::State {
  // An error or an exceeded limit is final.
  template <class Action>
  void update(Action action) {
    if (!run || !isAnswered(outcome)) return;
    outcome = detail::api::runGuarded([&] {
      action(*run);
      return run->getVerdict();
    });
  }

  MonitorRequest request;
  bool isErrorInTrace = false;
  std::unique_ptr<detail::api::MonitorRun> run;
  Outcome outcome;
};

Monitor::Monitor(MonitorRequest request) : state_(std::make_unique<State>()) {
  state_->request = std::move(request);
  state_->request.format = TraceFormat::JsonLines;
  state_->outcome = detail::api::runGuarded([&] {
    state_->run =
        std::make_unique<detail::api::MonitorRun>(state_->request, state_->isErrorInTrace);
    return state_->run->getVerdict();
  });
}

Monitor::Monitor(Monitor&&) noexcept = default;
Monitor& Monitor::operator=(Monitor&&) noexcept = default;
Monitor::~Monitor() = default;

Verdict Monitor::addStep(const StepValues& values) {
  state_->update([&](auto& run) { run.readStep(values); });
  return state_->outcome.verdict;
}

Verdict Monitor::finishTrace() {
  state_->update([](auto& run) { run.finishTrace(); });
  return state_->outcome.verdict;
}

MonitorResult Monitor::getResult() {
  MonitorResult result;
  if (state_->run) state_->run->describeSpecification(result);
  state_->update([&](auto& run) { run.describeVerdict(result); });
  static_cast<Outcome&>(result) = state_->outcome;
  result.isErrorInTrace = state_->isErrorInTrace;
  return result;
}

}  // namespace tactus
