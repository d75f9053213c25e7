#include "aig/random_simulation.hpp"

#include <array>
#include <bit>
#include <random>
#include <utility>

#include "aig/options.hpp"

namespace tactus::detail::aig {
namespace {

constexpr std::size_t kMinSimulationSteps = 64;
constexpr std::uint64_t kSimulationLengthCount = 11;
constexpr std::uint64_t kSimulatedGatesPerTick = 32;
constexpr std::uint64_t kSimulatedInputsPerTick = 4;
// A slow input changes in one step of 2 to this power.
constexpr int kSlowChangeExponent = 5;
constexpr std::size_t kSeededLaneCount = 32;
constexpr int kSeedConflicts = 100;
constexpr std::uint64_t kAllLanes = ~std::uint64_t{0};

}  // namespace

LaneValuation::LaneValuation(const Circuit& circuit, std::vector<Literal> roots)
    : values_(circuit.graph.getNodeCount()) {
  inputs = computeConeOfInfluence(circuit, roots);
  base::HashSet<NodeId> coneInputs(inputs.begin(), inputs.end());
  for (const Latch& latch : circuit.latches) {
    if (coneInputs.erase(getNode(latch.literal)) == 0) continue;
    latches.push_back(&latch);
    roots.push_back(latch.next);
  }
  std::erase_if(inputs, [&](NodeId node) { return !coneInputs.contains(node); });
  for (const NodeId gate : circuit.graph.listGates(roots))
    gates_.push_back({gate, circuit.graph.getFanins(gate)});
}

void LaneValuation::evaluateGates() {
  for (const auto& [output, fanins] : gates_)
    values_[output] = (*this)[fanins[0]] & (*this)[fanins[1]];
}

RandomSimulation::RandomSimulation(const SafetyProblem& problem, base::Budget& budget)
    : problem_(problem),
      budget_(budget),
      values_(problem.circuit, {problem.bad, problem.transition}),
      solver_(problem.circuit.graph, budget),
      changedLanes_(values_.latches.size()) {
  const Graph& graph = problem.circuit.graph;
  solver_.assertInitialState(problem);
  hasInitialState_ = solver_.isSatisfiable({});
  base::HashSet<NodeId> constrained{getNode(problem.initial)};
  for (const NodeId gate : graph.listGates({&problem.initial, 1})) {
    for (const Literal fanin : graph.getFanins(gate)) constrained.insert(getNode(fanin));
  }
  for (const Latch& latch : problem.circuit.latches) {
    const NodeId node = getNode(latch.literal);
    if (hasInitialState_ &&
        (latch.reset != ResetValue::Uninitialized || constrained.contains(node)))
      initialValues_.emplace(node, solver_.isTrue(node));
  }
}

void RandomSimulation::findSeeds() {
  const Graph& graph = problem_.circuit.graph;
  const base::HashSet<NodeId> inputs(values_.inputs.begin(), values_.inputs.end());
  const std::uint64_t tickLimit =
      tickCount_ + tickCount_ * AigOptions(budget_).getValue("aig.seed-percent") / 100;
  for (std::size_t i = 0; i < changedLanes_.size() && tickCount_ < tickLimit; ++i) {
    const Latch& latch = *values_.latches[i];
    const auto initial = initialValues_.find(getNode(latch.literal));
    if (std::exchange(changedLanes_[i], kAllLanes) != 0 || initial == initialValues_.end())
      continue;
    const Literal changes = complementIf(latch.next, initial->second);
    const CircuitSolver::Answer answer = solver_.solve({&changes, 1}, kSeedConflicts);
    tickCount_ += solver_.takeTicks();
    if (answer != CircuitSolver::Answer::Satisfiable) continue;
    Seed seed;
    for (const NodeId gate : graph.listGates({&changes, 1})) {
      ++tickCount_;
      for (const Literal fanin : graph.getFanins(gate)) {
        const NodeId node = getNode(fanin);
        if (inputs.contains(node))
          seed.push_back(complementIf(makeLiteral(node), !solver_.isTrue(node)));
      }
    }
    base::makeSet(seed);
    if (!seed.empty()) seeds_.push_back(std::move(seed));
  }
}

base::HashMap<NodeId, std::uint64_t> RandomSimulation::applySeeds() {
  base::HashMap<NodeId, std::uint64_t> seededLanes;
  for (std::size_t index = 0; index < kSeededLaneCount && !seeds_.empty(); ++index) {
    const std::uint64_t lane = std::uint64_t{1} << index;
    const auto seedIndex =
        static_cast<std::size_t>((roundCount_ * kSeededLaneCount + index) % seeds_.size());
    for (const Literal literal : seeds_[seedIndex]) {
      const NodeId input = getNode(literal);
      values_.setValue(input, values_[makeLiteral(input)] ^ (lane & ~values_[literal]));
      seededLanes[input] |= lane;
    }
  }
  return seededLanes;
}

void RandomSimulation::initializeLatches(std::mt19937_64& random, std::uint64_t recordedLane,
                                         Trace& trace) {
  for (const Latch& latch : problem_.circuit.latches) {
    const NodeId node = getNode(latch.literal);
    const auto entry = initialValues_.find(node);
    if (entry == initialValues_.end()) {
      values_.setValue(node, random());
    } else {
      values_.setValue(node, entry->second ? kAllLanes : 0);
    }
    if ((values_[latch.literal] & recordedLane) != 0) trace[0].push_back(node);
  }
}

std::uint64_t RandomSimulation::simulate(std::size_t stepCount, std::uint64_t recordedLane,
                                         Trace& trace) {
  std::mt19937_64 random(roundCount_);
  trace.emplace_back();
  std::vector<std::uint64_t> state;
  state.reserve(values_.latches.size());
  initializeLatches(random, recordedLane, trace);
  for (const NodeId input : values_.inputs) values_.setValue(input, random());
  base::HashMap<NodeId, std::uint64_t> seededLanes = applySeeds();
  std::vector<std::array<std::uint64_t, 2>> modes;  // the lanes that change, and that do so slowly
  modes.reserve(values_.inputs.size());
  for (const NodeId input : values_.inputs)
    modes.push_back({random() & ~seededLanes[input], random()});
  std::uint64_t liveLanes = hasInitialState_ ? kAllLanes : 0;
  for (std::size_t step = 0; step < stepCount && liveLanes != 0; ++step) {
    budget_.poll();
    for (std::size_t i = 0; i < modes.size(); ++i) {
      const std::uint64_t coin = random();
      std::uint64_t isRare = coin;
      for (int k = 1; k < kSlowChangeExponent; ++k) isRare &= std::rotl(coin, 11 * k);
      const NodeId input = values_.inputs[i];
      values_.setValue(
          input, values_[makeLiteral(input)] ^ (modes[i][0] & (isRare | (coin & ~modes[i][1]))));
      if ((values_[makeLiteral(input)] & recordedLane) != 0) trace.back().push_back(input);
    }
    values_.evaluateGates();
    tickCount_ += 1 + values_.getGateCount() / kSimulatedGatesPerTick +
                  (modes.size() + values_.latches.size()) / kSimulatedInputsPerTick;
    if ((liveLanes & values_[problem_.bad]) != 0) return liveLanes & values_[problem_.bad];
    liveLanes &= values_[problem_.transition];
    state.clear();
    for (const Latch* latch : values_.latches) {
      changedLanes_[state.size()] |= values_[latch->next] ^ values_[latch->literal];
      state.push_back(values_[latch->next]);
    }
    for (std::size_t i = 0; i < state.size(); ++i)
      values_.setValue(getNode(values_.latches[i]->literal), state[i]);
    if (recordedLane != 0) trace.emplace_back();
  }
  return 0;
}

std::optional<Trace> RandomSimulation::simulateRuns() {
  if (roundCount_ > 0) findSeeds();
  const std::size_t stepCount = kMinSimulationSteps << (roundCount_++ % kSimulationLengthCount);
  tickCount_ += kMinSimulationSteps;
  Trace trace;
  const std::uint64_t badLanes = simulate(stepCount, 0, trace);
  if (badLanes == 0) return std::nullopt;
  trace.clear();
  simulate(stepCount, std::bit_floor(badLanes), trace);
  return trace;
}

}  // namespace tactus::detail::aig
