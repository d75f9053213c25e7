#include "aig/minimization.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>
#include <random>
#include <utility>
#include <vector>

#include "aig/bdd_to_aig.hpp"
#include "aig/circuit_encoding.hpp"
#include "aig/mealy_machine.hpp"
#include "aig/resubstitution.hpp"

namespace tactus::detail::aig {
namespace {

constexpr std::uint64_t kBddStepsPerPhase = 2'000'000;
constexpr std::size_t kMaxEncodedStates = 512;
// Further random codes are tried while the machines so far have at most this many states in total.
constexpr std::size_t kMaxRecodedStates = 48;
constexpr std::size_t kMaxCodeCount = 6;

// A candidate with this many times the gates of the best so far is not reduced.
constexpr std::size_t kMaxGateRatio = 6;

struct Effort {
  std::size_t maxIdlePasses;
  std::uint64_t tickLimit;
};
constexpr Effort kCandidateEffort{2, 5'000'000};
constexpr Effort kFinalEffort{12, 30'000'000};

void setRoots(Circuit& circuit, std::span<const FunctionInterval> functions,
              std::span<const Literal> variableLiterals) {
  const std::vector<Literal> roots = convertToAig(functions, variableLiterals, circuit.graph);
  auto root = roots.begin();
  for (Latch& latch : circuit.latches) latch.next = *root++;
  for (Signal& output : circuit.outputs) output.literal = *root++;
}

// A circuit of `machine` in which state i has the code `codes[i]`.
Circuit encodeMachine(const MealyMachine& machine, const std::vector<std::size_t>& codes,
                      const Circuit& original, base::Budget& budget) {
  const auto latchCount = static_cast<std::size_t>(std::bit_width(codes.size() - 1));
  Circuit circuit;
  circuit.outputs = original.outputs;
  for (const Signal& input : original.inputs) circuit.addInput(input.name);
  for (std::size_t i = 0; i < latchCount; ++i) circuit.addLatch();
  std::vector<Literal> inputs;
  inputs.reserve(circuit.inputs.size());
  for (const Signal& input : circuit.inputs) inputs.push_back(input.literal);
  std::vector<FunctionInterval> functions;
  for (const MealyMachine::State& state : machine.states) {
    budget.poll();
    std::vector<bdd::Bdd> values(latchCount);
    for (const auto& [guard, target] : state.transitions) {
      for (std::size_t i = 0; i < latchCount; ++i) {
        if ((codes[target] >> i) % 2 != 0) values[i] |= guard;
      }
    }
    base::append(values, state.outputs);
    for (const bdd::Bdd& value : values) functions.push_back({value, value});
  }
  const std::vector<Literal> literals = convertToAig(functions, inputs, circuit.graph);
  auto literal = literals.begin();
  for (Signal& output : circuit.outputs) output.literal = Literal::False;
  for (const std::size_t code : codes) {
    Literal isCurrent = Literal::True;
    for (std::size_t i = 0; i < latchCount; ++i) {
      isCurrent = circuit.graph.makeAnd(
          isCurrent, complementIf(circuit.latches[i].literal, (code >> i) % 2 == 0));
    }
    const auto addCase = [&](Literal& root) {
      root = circuit.graph.makeOr(root, circuit.graph.makeAnd(isCurrent, *literal++));
    };
    for (Latch& latch : circuit.latches) addCase(latch.next);
    for (Signal& output : circuit.outputs) addCase(output.literal);
  }
  return sweepCircuit(circuit);
}

class Minimizer {
 public:
  Minimizer(const Circuit& circuit, base::Budget& budget)
      : best_(sweepCircuit(circuit)), budget_(budget) {}

  Circuit findSmallestCircuit() && {
    if (2 * (best_.inputs.size() + best_.latches.size()) > bdd::kMaxBddVariables) return best_;
    reduceCandidate(best_, kCandidateEffort);
    tryStateEncodings();
    reduceCandidate(best_, kFinalEffort);
    return std::move(best_);
  }

 private:
  void offerCandidate(const Circuit& candidate) {
    Circuit swept = sweepCircuit(candidate);
    if (std::pair(swept.countGates(), swept.latches.size()) <
        std::pair(best_.countGates(), best_.latches.size()))
      best_ = std::move(swept);
  }

  void reduceCandidate(Circuit circuit, Effort effort) {
    bdd::Manager manager(budget_);
    const CircuitEncoding encoding(circuit, manager);
    bdd::Bdd reachable(true);
    manager.runWithStepLimit(kBddStepsPerPhase,
                             [&] { reachable = encoding.computeReachableStates(circuit); });
    std::vector<Circuit> variants{circuit};
    manager.runWithStepLimit(kBddStepsPerPhase, [&] {
      std::vector<FunctionInterval> functions;
      for (const bdd::Bdd& function : encoding.encodeLiterals(circuit.graph, circuit.listRoots()))
        functions.push_back({function & reachable, function | ~reachable});
      setRoots(circuit, functions, encoding.getVariableLiterals());
      variants.push_back(sweepCircuit(circuit, UnusedLatches::Kept));
    });
    std::ranges::stable_sort(variants, {}, &Circuit::countGates);
    for (Circuit& variant : variants) {
      if (variant.countGates() > kMaxGateRatio * best_.countGates()) break;
      manager.runWithStepLimit(kBddStepsPerPhase, [&] {
        resubstituteNodes(variant, encoding, reachable, effort.maxIdlePasses, effort.tickLimit);
      });
      offerCandidate(variant);
    }
  }

  void tryStateEncodings() {
    if (best_.latches.empty()) return;
    bdd::Manager manager(budget_);
    std::vector<Circuit> candidates;
    manager.runWithStepLimit(kBddStepsPerPhase, [&] {
      const std::optional<MealyMachine> machine =
          extractMealyMachine(best_, manager, kMaxEncodedStates);
      if (!machine) return;
      const std::size_t stateCount = machine->states.size();
      std::vector<std::size_t> codes(stateCount);
      std::iota(codes.begin(), codes.end(), 0);
      std::mt19937 random;
      do {
        candidates.push_back(encodeMachine(*machine, codes, best_, budget_));
        // The initial state keeps the code 0.
        for (std::size_t i = 2; i < stateCount; ++i) std::swap(codes[i], codes[1 + random() % i]);
      } while (stateCount > 2 && candidates.size() < kMaxCodeCount &&
               candidates.size() * stateCount <= kMaxRecodedStates);
    });
    for (Circuit& candidate : candidates) reduceCandidate(std::move(candidate), kCandidateEffort);
  }

  Circuit best_;
  base::Budget& budget_;
};

}  // namespace

Circuit minimizeCircuit(const Circuit& circuit, base::Budget& budget) {
  return Minimizer(circuit, budget).findSmallestCircuit();
}

}  // namespace tactus::detail::aig
