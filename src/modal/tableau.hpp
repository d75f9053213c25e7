// A tableau for modal and epistemic logic by abstraction refinement, after Goré and Kikkert,
// "CEGAR-Tableaux: improved modal satisfiability via modal clause-learning and SAT".
//
// A SAT solver proposes a world. Each of its diamonds needs a witness: a world with the diamond's
// operand, and with what the frames pass along an edge. Symmetric and Euclidean relations pass
// literals backwards too, so the witness may assert only those that its predecessor supports. If
// there is no witness, the unsatisfiable core gives a valid lemma, which excludes the world.
//
// Any suitable world may be a witness, also an ancestor, so transitive frames need no other loop
// check. As in Tarjan's algorithm, a world is verified once its strongly connected component is
// complete. Invariant: the witnesses of a verified world are verified.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "base/ids.hpp"
#include "base/interning.hpp"
#include "modal/formula_graph.hpp"
#include "modal/options.hpp"
#include "modal/world_solver.hpp"

namespace tactus::detail::modal {

// The worlds that satisfy a formula, which holds at index 0, and the edges to their witnesses. The
// relations of a model are the closures of these edges under the frame conditions.
struct WitnessGraph {
  struct Edge {
    std::size_t source;
    std::size_t target;
    Relation relation;
  };

  std::vector<std::vector<logic::AtomId>> trueAtoms;  // for each world
  std::vector<Edge> edges;
};

class Tableau {
 public:
  // `graph` must not grow afterwards.
  Tableau(const FormulaGraph& graph, base::Budget& budget);

  // Lemmas and verified worlds are kept for later calls.
  bool isSatisfiable(std::span<const Literal> conjuncts);
  // After a satisfiable call.
  [[nodiscard]] WitnessGraph extractWitnessGraph() const;
  // After an unsatisfiable call: a sorted, unsatisfiable subset of its conjuncts.
  [[nodiscard]] std::span<const Literal> getCore() const { return core_; }

  [[nodiscard]] std::size_t getWorldCount() const { return worlds_.size(); }
  [[nodiscard]] std::size_t getSatCallCount() const;
  [[nodiscard]] std::size_t getTickCount() const;

 private:
  enum class WorldId : std::uint32_t {};
  enum class RequestId : std::uint32_t {};
  enum class Status : std::uint8_t { Unverified, Active, Verified, Refuted };

  // A diamond, an eventuality or the seriality literal.
  struct Demand {
    Literal literal;
    bool hasPath = false;
    std::span<const WorldId> path = {};  // to its witness; empty if that is the world itself
  };

  struct World {
    std::span<const Literal> literals;
    // The Euclidean relation along which it was created. Its predecessor meets the demands that are
    // invariant under that relation, so it is a witness only along the same one.
    std::optional<Relation> incoming;
    WorldSolver* solver;
    Status status = Status::Unverified;
    std::uint32_t lowLink = 0;  // an index in `activeWorlds_`
    std::vector<Demand> demands = {};
  };

  struct SearchFrame {
    WorldId world;
    std::uint32_t activeIndex;
    std::size_t demandIndex = 0;
  };

  bool verifyWorld(WorldId root);
  void restartSearch();
  void enterWorld(WorldId id);
  void leaveWorld(Status status);
  void descendToWitness();
  [[nodiscard]] std::vector<Demand> listDemands(const World& world) const;

  bool meetDemand(WorldId source, std::size_t demandIndex);
  std::optional<std::vector<WorldId>> findPath(WorldId source, Literal demand);
  std::optional<WorldId> findWitness(WorldId source, Literal demand, Literal operand);
  std::optional<WorldId> findSubsumingWorld(WorldId source, Relation relation, Literal operand,
                                            std::span<const Literal> required);
  [[nodiscard]] bool canBeWitness(WorldId source, Relation relation, WorldId target) const;
  void learnLemma(WorldId source, Literal demand, const Cube& core);

  template <class Visit>
  void visitForwardLiterals(WorldId source, Relation relation, Visit visit) const;
  [[nodiscard]] std::optional<Literal> getBackwardLiteral(Literal literal, Relation relation) const;
  [[nodiscard]] bool holdsAt(Literal literal, WorldId world) const;

  WorldSolver& selectSolver(std::span<const Literal> required, bool mayReplace);
  WorldId internWorld(std::vector<Literal> literals, std::optional<Relation> incoming,
                      WorldSolver& solver);

  const FormulaGraph& graph_;
  base::Budget& budget_;
  ModalOptions options_{budget_};
  std::size_t depthsPerSolver_ = 1;
  std::vector<std::unique_ptr<WorldSolver>> solvers_;
  std::vector<WorldSolver*> solversByDepth_;  // null until one is needed

  base::SequenceTable<WorldId, Literal> worldKeys_;  // the literals, then the incoming relation
  base::IdVector<WorldId, World> worlds_;
  base::SequenceTable<RequestId, Literal> requests_;  // the required literals, then the relation
  base::IdVector<RequestId, std::optional<WorldId>> requestWitnesses_;
  base::IdVector<Literal, std::vector<WorldId>> recentWorlds_;  // where a modal operand holds
  base::SpanPool<WorldId> paths_;

  std::vector<SearchFrame> searchStack_;
  std::vector<WorldId> activeWorlds_;  // Tarjan's stack
  std::size_t visitCount_ = 0;         // since the last restart
  bool hasRestarted_ = false;
  std::minstd_rand random_;
  WorldId root_ = {};
  std::vector<Literal> core_;
};

}  // namespace tactus::detail::modal
