#include "aig/latch_correspondence.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <random>
#include <utility>

#include "aig/circuit_solver.hpp"
#include "aig/random_simulation.hpp"

namespace tactus::detail::aig {
namespace {

constexpr int kCorrespondenceConflicts = 1000;
// After this many undecided calls, a pair that needs the solver is dropped.
constexpr int kMaxUndecidedPairs = 3;
// Simulation ends after this many rounds in a row that refute no pair.
constexpr int kMaxIdleSimulationRounds = 6;

class CorrespondenceSolver {
 public:
  CorrespondenceSolver(SafetyProblem& problem, std::vector<LatchPair> candidates, Literal care,
                       base::Budget& budget)
      : problem_(problem),
        latches_(problem.circuit.latches),
        candidates_(std::move(candidates)),
        care_(care),
        budget_(budget) {}

  void mergeLatches() {
    dropInitiallyUnequal();
    LaneValuation values(problem_.circuit, listRoots());
    do {
      for (int idleCount = 0; idleCount < kMaxIdleSimulationRounds && !candidates_.empty();) {
        // The density of ones varies, so that wide conjunctions and disjunctions change too.
        const bool isRefuted = dropRefuted(values, [&](NodeId) {
          const std::uint64_t uniform = random_();
          const std::uint64_t rare =
              uniform & std::rotl(uniform, 7) & std::rotl(uniform, 19) & std::rotl(uniform, 40);
          return (uniform >> 32U) | ((rare ^ kDenseLanes) & kSkewedLanes);
        });
        idleCount = isRefuted ? 0 : idleCount + 1;
      }
    } while (dropUnproved(values));
    Graph& graph = problem_.circuit.graph;
    std::vector roots{problem_.transition, problem_.bad};
    for (const Latch& latch : latches_) roots.push_back(latch.next);
    const NodeMap images = copyMerged(roots, graph, [](Literal variable) { return variable; });
    problem_.transition = images[problem_.transition];
    problem_.bad = images[problem_.bad];
    for (Latch& latch : latches_) latch.next = images[latch.next];
  }

 private:
  static constexpr std::uint64_t kSkewedLanes = 0xFFFF'FFFF'0000'0000;
  static constexpr std::uint64_t kDenseLanes = 0xFFFF'0000'0000'0000;

  [[nodiscard]] std::vector<Literal> listRoots() const {
    std::vector roots{care_};
    for (const auto [representative, duplicate] : candidates_) {
      for (const Latch* latch : {&latches_[representative], &latches_[duplicate]}) {
        roots.push_back(latch->literal);
        roots.push_back(latch->next);
      }
    }
    return roots;
  }

  // Copies the gates of `roots` to `target`, with each duplicate replaced.
  template <class MakeVariable>
  NodeMap copyMerged(const std::vector<Literal>& roots, Graph& target, MakeVariable makeVariable) {
    const Graph& graph = problem_.circuit.graph;
    NodeMap images(graph);
    for (const NodeId node : base::makeIdRange<NodeId>(graph.getNodeCount())) {
      if (node != NodeId{0} && !graph.isGate(node))
        images.setImage(makeLiteral(node), makeVariable(makeLiteral(node)));
    }
    for (const auto [representative, duplicate] : candidates_)
      images.setImage(latches_[duplicate].literal, images[latches_[representative].literal]);
    images.copyGates(graph, roots, target);
    return images;
  }

  void dropInitiallyUnequal() {
    CircuitSolver solver(problem_.circuit.graph, budget_);
    solver.assertLiteral(problem_.initial);
    std::erase_if(candidates_, [&](LatchPair pair) {
      const Latch& first = latches_[pair.representative];
      const Latch& second = latches_[pair.duplicate];
      if (first.reset == second.reset && first.reset != ResetValue::Uninitialized) return false;
      return solver.isSatisfiable({{first.literal, ~second.literal}}) ||
             solver.isSatisfiable({{~first.literal, second.literal}});
    });
  }

  // Simulates one step in which all pairs are equal. Returns whether it drops one.
  template <class GetLanes>
  bool dropRefuted(LaneValuation& values, GetLanes getLanes) {
    budget_.check();
    for (const NodeId input : values.inputs) values.setValue(input, getLanes(input));
    for (const Latch* latch : values.latches)
      values.setValue(getNode(latch->literal), getLanes(getNode(latch->literal)));
    for (const auto [representative, duplicate] : candidates_)
      values.setValue(getNode(latches_[duplicate].literal),
                      values[latches_[representative].literal]);
    values.evaluateGates();
    return std::erase_if(candidates_, [&](LatchPair pair) {
             return ((values[latches_[pair.representative].next] ^
                      values[latches_[pair.duplicate].next]) &
                     values[care_]) != 0;
           }) > 0;
  }

  // Returns whether it drops a pair. A model is simulated with its neighbours, to drop more.
  bool dropUnproved(LaneValuation& values) {
    Graph merged;
    const NodeMap images =
        copyMerged(listRoots(), merged, [&](Literal) { return merged.createVariable(); });
    CircuitSolver solver(merged, budget_);
    const std::vector<LatchPair> pairs = candidates_;
    for (const LatchPair pair : pairs) {
      const Literal differs = merged.makeXor(images[latches_[pair.representative].next],
                                             images[latches_[pair.duplicate].next]);
      const auto isSamePair = [&](LatchPair other) { return other.duplicate == pair.duplicate; };
      if (differs == Literal::False || std::ranges::none_of(candidates_, isSamePair)) continue;
      const CircuitSolver::Answer answer =
          undecidedCount_ == kMaxUndecidedPairs
              ? CircuitSolver::Answer::Undecided
              : solver.solve({{images[care_], differs}}, kCorrespondenceConflicts);
      if (answer == CircuitSolver::Answer::Unsatisfiable) continue;
      if (answer == CircuitSolver::Answer::Undecided) {
        undecidedCount_ = std::min(undecidedCount_ + 1, kMaxUndecidedPairs);
      } else {
        dropRefuted(values, [&](NodeId node) {
          const std::uint64_t uniform = random_();
          const NodeId image = getNode(images[makeLiteral(node)]);
          const std::uint64_t flips = uniform & std::rotl(uniform, 7) &
                                      (std::rotl(uniform, 19) | kSkewedLanes) & ~std::uint64_t{1};
          return solver.isTrue(image) ? ~flips : flips;
        });
      }
      std::erase_if(candidates_, isSamePair);
    }
    return candidates_.size() < pairs.size();
  }

  SafetyProblem& problem_;
  std::vector<Latch>& latches_;
  std::vector<LatchPair> candidates_;
  Literal care_;
  base::Budget& budget_;
  std::mt19937_64 random_;
  int undecidedCount_ = 0;
};

}  // namespace

void mergeEquivalentLatches(SafetyProblem& problem, std::vector<LatchPair> candidates, Literal care,
                            base::Budget& budget) {
  if (problem.bad != Literal::False)
    CorrespondenceSolver(problem, std::move(candidates), care, budget).mergeLatches();
}

}  // namespace tactus::detail::aig
