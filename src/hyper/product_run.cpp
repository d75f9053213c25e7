#include "hyper/product_run.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "hyper/product_builder.hpp"

namespace tactus::detail::hyper {
namespace {

constexpr std::uint64_t kEvaluationsPerTick = 24;
constexpr std::uint64_t kTicksPerStep = 6;

// The finaliser of SplitMix64.
std::uint64_t mixHash(std::uint64_t hash, std::uint64_t value) {
  hash += (value + 1) * 0x9E3779B97F4A7C15;
  hash = (hash ^ (hash >> 30U)) * 0xBF58476D1CE4E5B9;
  hash = (hash ^ (hash >> 27U)) * 0x94D049BB133111EB;
  return hash ^ (hash >> 31U);
}

}  // namespace

ProductRun::ProductRun(const HyperFormula& formula, const FormulaMonitor& monitor,
                       const Slice& slice, ConeCache& cones, base::Budget& budget)
    : program_(cones.getProgram()),
      formula_(formula),
      monitor_(monitor),
      slice_(slice),
      budget_(budget),
      monitorRun_(monitor),
      publicReadCounts_(formula.copies.size()),
      isHeld_(formula.copies.size()),
      isObserved_(program_.words.size()) {
  interpreters_.reserve(formula.copies.size());
  for (const Copy& copy : formula.copies) interpreters_.emplace_back(cones, copy.mode);
  for (const Signal& signal : monitor.signals) {
    if (signal.bit != kHeldBit) isObserved_[base::toIndex(program_.owners[signal.bit])] = true;
  }
}

std::vector<Pc> ProductRun::listPcs() const {
  std::vector<Pc> pcs(interpreters_.size());
  std::ranges::transform(interpreters_, pcs.begin(), &Interpreter::getPc);
  return pcs;
}

bool ProductRun::stepCopy(CopyId copy, const RunScript& script, HyperPlay* play) {
  const std::size_t index = base::toIndex(copy);
  Interpreter& interpreter = interpreters_[index];
  const Pc pc = interpreter.getPc();
  const Interpreter::GetChoice getChoice = [&](BitId bit) {
    return script.getChoice({copy, pc, bit, stepIndex_, blockIndex_, publicReadCounts_[index]});
  };
  const bool stutters = formula_.copies[copy].mode == Copy::Mode::Stutter;
  isHeld_[index] = stutters && getChoice(kHeldBit);
  if (play != nullptr)
    play->runs[index].steps.push_back(isHeld_[index] ? HyperPlay::Step{HyperPlay::Step::Kind::Held}
                                                     : interpreter.describeStep(getChoice));
  if (isHeld_[index]) return true;
  interpreter.executeStep(getChoice);
  if (program_.code[pc].isPublicRead()) ++publicReadCounts_[index];
  return stutters ||
         std::ranges::any_of(program_.code[pc].assignments, [&](const Assignment& each) {
           return isObserved_[base::toIndex(each.target)];
         });
}

void ProductRun::readState(bool hasChanged, HyperPlay* play) {
  std::function<bool(Signal)> getValue;
  if (hasChanged) {
    visitCount_ += monitor_.circuit.graph.getNodeCount();
    getValue = [&](Signal signal) -> bool {
      const std::size_t index = base::toIndex(signal.copy);
      return signal.bit == kHeldBit ? isHeld_[index] : interpreters_[index].getBit(signal.bit);
    };
  }
  monitorRun_.readState(getValue);
  if (play == nullptr || monitorRun_.getViolationIndex() != stepIndex_) return;
  play->wrongAt = stepIndex_;
  for (const CopyId copy : formula_.copies.getIds())
    play->runs[base::toIndex(copy)].observed =
        interpreters_[base::toIndex(copy)].listObservedValues(formula_.signals, copy);
}

std::optional<std::size_t> ProductRun::recordConfiguration() {
  std::vector<bool> configuration;
  monitorRun_.appendConfiguration(configuration);
  for (const Interpreter& interpreter : interpreters_) {
    for (int i = 0; i < std::numeric_limits<std::uint32_t>::digits; ++i)
      configuration.push_back((base::toIndex(interpreter.getPc()) >> i) % 2 != 0);
    for (const BitId bit : slice_.bits) configuration.push_back(interpreter.getBit(bit));
  }
  visitCount_ += configuration.size();
  const auto [entry, isNew] = stateIndices_.try_emplace(std::move(configuration), stepIndex_);
  return isNew ? std::nullopt : std::optional(std::exchange(entry->second, stepIndex_));
}

// A rejecting loop contains one between two consecutive visits of a configuration.
bool ProductRun::execute(const RunScript& script, HyperPlay* play) {
  using enum FormulaMonitor::StateKind;
  HyperPlay unusedPlay;
  HyperPlay& result = play == nullptr ? unusedPlay : *play;
  for (const Copy& copy : formula_.copies) result.runs.push_back({copy.path, {}});
  readState(true, play);
  while (monitorRun_.getKind() < AcceptingSink) {
    hasEnteredOddComponent_ |= monitorRun_.getKind() == OddComponent;
    if (stepIndex_ == script.maxSteps || blockIndex_ == script.maxBlocks) return false;
    budget_.poll();
    const std::vector<Pc> before = listPcs();
    bool hasChanged = false;
    for (const CopyId copy : formula_.copies.getIds()) hasChanged |= stepCopy(copy, script, play);
    ++stepIndex_;
    readState(hasChanged, play);
    if (!endsBlock(program_, formula_.copies, before, listPcs())) continue;
    ++blockIndex_;
    if (monitorRun_.getKind() != OddComponent) continue;
    if (const std::optional<std::size_t> loopStart = recordConfiguration();
        loopStart && monitorRun_.rejectsLoop(*loopStart + 1)) {
      result.loopStart = loopStart;
      return true;
    }
  }
  result.isSettled = true;
  return monitorRun_.getKind() == RejectingSink;
}

std::uint64_t ProductRun::getTickCount() const {
  std::uint64_t evaluationCount = visitCount_ + program_.owners.size();
  for (const Interpreter& interpreter : interpreters_)
    evaluationCount += interpreter.getEvaluatedNodeCount();
  return evaluationCount / kEvaluationsPerTick +
         kTicksPerStep * (stepIndex_ + 1) * interpreters_.size();
}

// Half the values are uniform. The others are zero, all ones or sparse, which guards often test.
RunScript makeRandomScript(const Program& program, std::uint64_t seed, std::size_t maxSteps) {
  const auto getChoice = [&program, seed](const ChoicePoint& point) {
    const bool isPublic = program.code[point.pc].isPublicRead() && point.bit != kHeldBit;
    const std::uint64_t valueHash =
        isPublic ? mixHash(mixHash(seed, kMaxCopies), point.publicReadCount)
                 : mixHash(mixHash(seed, base::toIndex(point.copy)), point.stepIndex);
    const std::uint64_t bitHash = mixHash(
        valueHash, base::toIndex(point.bit) - base::toIndex(program.code[point.pc].firstInput));
    constexpr std::array<std::uint64_t, 8> kDensities{0, 0, 1, 16, 8, 8, 8, 8};  // in sixteenths
    return bitHash % 16 < kDensities[valueHash % kDensities.size()];
  };
  return {getChoice, maxSteps};
}

}  // namespace tactus::detail::hyper
