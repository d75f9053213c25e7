#include "aig/safety_checker.hpp"

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "aig/bmc.hpp"
#include "aig/ic3.hpp"

namespace tactus::detail::aig {
namespace {

// Of the optional memory quota. A job may have several checkers.
constexpr std::size_t kBmcMemoryDivisor = 8;

// By node, the value that a reset or a conjunct of `initial` gives a latch.
base::HashMap<NodeId, bool> findInitialValues(const SafetyProblem& problem) {
  base::HashMap<NodeId, bool> values;
  for (const Latch& latch : problem.circuit.latches) {
    if (latch.reset != ResetValue::Uninitialized)
      values.emplace(getNode(latch.literal), latch.reset == ResetValue::One);
  }
  base::HashSet<Literal> visited;
  for (std::vector pending{problem.initial}; !pending.empty();) {
    const Literal literal = pending.back();
    pending.pop_back();
    if (!problem.circuit.graph.isGate(getNode(literal))) {
      values.emplace(getNode(literal), !isComplemented(literal));
    } else if (!isComplemented(literal) && visited.insert(literal).second) {
      base::append(pending, problem.circuit.graph.getFanins(getNode(literal)));
    }
  }
  return values;
}

}  // namespace

// The part of a problem on which its answer depends, in the form that the engines require.
// NOLINTNEXTLINE(misc-use-internal-linkage): a member of `SafetyChecker::Engines` has this type
class ProblemCone {
 public:
  explicit ProblemCone(const SafetyProblem& original);

  [[nodiscard]] const SafetyProblem& getProblem() const { return problem_; }
  // Converts evidence for the cone to evidence for the original problem.
  void restoreEvidence(SafetyEvidence& evidence) const;

 private:
  SafetyProblem problem_;
  base::IdVector<NodeId, Literal> originals_{1};  // by variable of the cone
  std::vector<NodeId> initiallyTrue_;             // latches of the original problem
};

ProblemCone::ProblemCone(const SafetyProblem& original) {
  const Graph& graph = original.circuit.graph;
  Circuit& circuit = problem_.circuit;
  const base::HashMap<NodeId, bool> initialValues = findInitialValues(original);
  std::vector roots{original.bad, original.transition};
  const std::vector<NodeId> cone = computeConeOfInfluence(original.circuit, roots);
  base::HashSet<NodeId> unassigned(cone.begin(), cone.end());
  NodeMap images(graph);
  NodeMap initialImages(graph);
  for (const Latch& latch : original.circuit.latches) {
    const NodeId node = getNode(latch.literal);
    const bool isInCone = unassigned.erase(node) > 0;
    ResetValue reset = ResetValue::Uninitialized;
    if (const auto entry = initialValues.find(node); entry != initialValues.end()) {
      reset = entry->second ? ResetValue::One : ResetValue::Zero;
      initialImages.setImage(latch.literal, complementIf(Literal::False, entry->second));
      if (entry->second) initiallyTrue_.push_back(node);
      if (!isInCone) continue;
    }
    // Outside the cone, only its initial value matters.
    images.setImage(latch.literal, circuit.addLatch(reset));
    if (reset == ResetValue::Uninitialized)
      initialImages.setImage(latch.literal, images[latch.literal]);
    originals_.add(latch.literal);
    roots.push_back(circuit.latches.back().next = isInCone ? latch.next : Literal::False);
  }
  for (const NodeId node : cone) {
    if (!unassigned.contains(node)) continue;
    images.setImage(makeLiteral(node), circuit.addInput({}));
    originals_.add(makeLiteral(node));
  }
  images.copyGates(graph, roots, circuit.graph);
  initialImages.copyGates(graph, {&original.initial, 1}, circuit.graph);
  for (Latch& latch : circuit.latches) latch.next = images[latch.next];
  problem_.initial = initialImages[original.initial];
  problem_.transition = images[original.transition];
  problem_.bad = images[original.bad];
}

void ProblemCone::restoreEvidence(SafetyEvidence& evidence) const {
  if (auto* trace = std::get_if<Trace>(&evidence)) {
    for (std::vector<NodeId>& step : *trace) {
      for (NodeId& variable : step) variable = getNode(originals_[variable]);
    }
    base::append(trace->front(), initiallyTrue_);
    return;
  }
  for (Cube& cube : std::get<Invariant>(evidence)) {
    for (Literal& literal : cube)
      literal = complementIf(originals_[getNode(literal)], isComplemented(literal));
  }
}

class SafetyChecker::Engines {
 public:
  Engines(const SafetyProblem& problem, base::Budget& budget)
      : cone_(problem),
        ic3_(cone_.getProblem(), budget),
        bmcPercent_(AigOptions(budget).getValue("aig.bmc-percent")),
        maxBmcBytes_(budget.getOptionalMemoryQuota() / kBmcMemoryDivisor),
        setupTicks_(problem.circuit.graph.getNodeCount()) {
    if (bmcPercent_ > 0) bmc_.emplace(cone_.getProblem(), budget);
  }

  [[nodiscard]] std::uint64_t getTickCount() const {
    return setupTicks_ + bmcTicks_ + ic3_.getTickCount();
  }

  SafetyEvidence advance() {
    SafetyEvidence evidence;
    if (bmc_ && bmcTicks_ * (100 - bmcPercent_) <= ic3_.getTickCount() * bmcPercent_) {
      evidence = bmc_->advance();
      bmcTicks_ = bmc_->getTickCount();
      if (bmc_->estimateBytes() > maxBmcBytes_) bmc_.reset();
    } else {
      evidence = ic3_.advance();
    }
    if (!std::holds_alternative<std::monostate>(evidence)) cone_.restoreEvidence(evidence);
    return evidence;
  }

 private:
  ProblemCone cone_;
  Ic3 ic3_;
  std::optional<Bmc> bmc_;
  std::uint64_t bmcPercent_;
  std::uint64_t maxBmcBytes_;
  std::uint64_t setupTicks_;
  std::uint64_t bmcTicks_ = 0;
};

SafetyChecker::SafetyChecker(SafetyProblem problem, base::Budget& budget)
    : problem_(std::move(problem)), budget_(budget) {
  if (problem_.bad == Literal::False) evidence_ = Invariant();
}

SafetyChecker::~SafetyChecker() = default;

std::uint64_t SafetyChecker::run(std::uint64_t tickQuota) {
  if (!std::holds_alternative<std::monostate>(evidence_)) return 0;
  const std::uint64_t start = engines_ ? engines_->getTickCount() : 0;
  if (!engines_) engines_ = std::make_unique<Engines>(problem_, budget_);
  SafetyEvidence evidence;
  do {
    budget_.poll();
    evidence = engines_->advance();
  } while (std::holds_alternative<std::monostate>(evidence) &&
           engines_->getTickCount() - start < tickQuota);
  const std::uint64_t tickCount = engines_->getTickCount() - start;
  if (std::holds_alternative<std::monostate>(evidence)) return tickCount;
  engines_.reset();
  if (const Trace* trace = std::get_if<Trace>(&evidence)) {
    replayTrace(problem_, *trace, {}, budget_);
  } else {
    verifyInvariant(problem_, std::get<Invariant>(evidence), budget_);
  }
  evidence_ = std::move(evidence);
  return tickCount;
}

}  // namespace tactus::detail::aig
