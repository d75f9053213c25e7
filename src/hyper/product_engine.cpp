#include "hyper/product_engine.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <variant>

namespace tactus::detail::hyper {
namespace {

// A random run has this many steps plus two for each instruction, times a term of the ruler
// sequence 1, 2, 1, 4, ...
constexpr std::size_t kMinSimulationSteps = 256;
constexpr int kMaxSimulationDoublings = 8;

}  // namespace

ProductEngine::ProductEngine(const Program& program, HyperFormula& formula, logic::FormulaId body,
                             base::Budget& budget)
    : program_(program),
      formula_(formula),
      budget_(budget),
      options_(budget),
      monitor_(formula, body, budget),
      slice_(program, monitor_.signals, budget),
      cones_(program, budget),
      mode_{options_.getValue("hyper.abstraction-ratio")} {
  restartBuilder();
}

void ProductEngine::restartBuilder() {
  checker_.reset();
  builder_.reset();
  builder_ =
      std::make_unique<ProductBuilder>(program_, formula_.copies, monitor_, slice_, mode_, budget_);
  nextPartialCheck_ = options_.getValue("hyper.partial-check.delay");
}

void ProductEngine::stepBuilder() {
  const std::uint64_t start = builder_->getTickCount();
  builder_->advance();
  const std::uint64_t builderTicks = builder_->getTickCount();
  tickCount_ += builderTicks - start + 1;
  locationCount_ = std::max(locationCount_, builder_->getLocationCount());
  if (!builder_->mayBeViolated() && builder_->isComplete()) {
    status_ = Status::Holds;
  } else if (builder_->estimateBytes() > budget_.getOptionalMemoryQuota()) {
    status_ = Status::OutOfMemory;
    builder_.reset();
  } else if (builder_->isComplete() ||
             (builder_->mayBeViolated() && builderTicks >= nextPartialCheck_)) {
    checker_ = std::make_unique<aig::SafetyChecker>(builder_->buildProblem(), budget_);
    nextPartialCheck_ = options_.getValue("hyper.partial-check.growth") * builderTicks;
    checkerDeadline_ = tickCount_ + 2 * builderTicks;
  }
}

void ProductEngine::stepChecker() {
  tickCount_ += checker_->run(options_.getValue("hyper.turns.checker"));
  const aig::SafetyEvidence& evidence = checker_->getEvidence();
  const bool isProved = std::holds_alternative<aig::Invariant>(evidence);
  if (const auto* trace = std::get_if<aig::Trace>(&evidence)) {
    replayTrace(*trace);
  } else if (builder_->isComplete()) {
    if (isProved) status_ = Status::Holds;
  } else if (isProved || tickCount_ > checkerDeadline_) {
    checker_.reset();
  }
}

void ProductEngine::replayTrace(const aig::Trace& trace) {
  aig::Trace trueInputs = trace;
  for (std::vector<aig::NodeId>& block : trueInputs) base::makeSet(block);
  const auto getChoice = [&](const ChoicePoint& point) {
    const aig::Literal input = builder_->findChoice(point.copy, point.pc, point.bit);
    return input != aig::Literal::False &&
           base::setContains(trueInputs[point.blockIndex], aig::getNode(input));
  };
  ProductRun run(formula_, monitor_, slice_, cones_, budget_);
  play_ = {};
  if (run.execute({.getChoice = getChoice, .maxBlocks = trace.size()}, &play_)) {
    status_ = Status::Fails;
    return;
  }
  if (run.hasEnteredOddComponent() && !mode_.seeksLassos) {
    mode_.seeksLassos = true;
  } else if (builder_->isAbstract()) {
    mode_.abstractionRatio = 0;
  } else {
    throw std::logic_error("the interpreter does not confirm a counterexample of the SAT engines");
  }
  restartBuilder();
}

void ProductEngine::simulateRun() {
  ++simulationCount_;
  const std::size_t maxSteps = (kMinSimulationSteps + 2 * program_.code.size()) << std::min(
                                   std::countr_zero(simulationCount_), kMaxSimulationDoublings);
  const RunScript script = makeRandomScript(program_, simulationCount_, maxSteps);
  ProductRun run(formula_, monitor_, slice_, cones_, budget_);
  const bool isViolation = run.execute(script, nullptr);
  simulationTickCount_ += run.getTickCount();
  if (!isViolation) return;
  play_ = {};
  ProductRun(formula_, monitor_, slice_, cones_, budget_).execute(script, &play_);
  status_ = Status::Fails;
}

void ProductEngine::runUntil(std::uint64_t tickLimit) {
  while (status_ == Status::Running && tickCount_ + simulationTickCount_ < tickLimit) {
    if (tickCount_ > options_.getValue("hyper.simulation-delay") &&
        100 * simulationTickCount_ < options_.getValue("hyper.simulation-percent") * tickCount_) {
      simulateRun();
    } else if (checker_) {
      stepChecker();
    } else {
      stepBuilder();
    }
  }
}

}  // namespace tactus::detail::hyper
