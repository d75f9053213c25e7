#include "modal/tableau.hpp"

#include <algorithm>
#include <utility>

#include "modal/eventuality_search.hpp"

namespace tactus::detail::modal {

Tableau::Tableau(const FormulaGraph& graph, base::Budget& budget)
    : graph_(graph), budget_(budget), recentWorlds_(2 * graph.getNodeCount()) {
  std::size_t depthCount = 1;
  for (const Literal literal : recentWorlds_.getIds())
    depthCount = std::max(depthCount, graph.getModalDepth(literal) + 1);
  const std::size_t nodesPerSolver = options_.getValue("modal.solver-nodes");
  const std::size_t solverCount =
      nodesPerSolver == 0 ? 1 : std::max<std::size_t>(graph.getNodeCount() / nodesPerSolver, 1);
  depthsPerSolver_ = (depthCount + solverCount - 1) / solverCount;
  solversByDepth_.resize((depthCount + depthsPerSolver_ - 1) / depthsPerSolver_);
}

bool Tableau::isSatisfiable(std::span<const Literal> conjuncts) {
  Cube request{.required = {conjuncts.begin(), conjuncts.end()}};
  base::makeSet(request.required);
  WorldSolver& solver = selectSolver(request.required, false);
  solver.encodeLiterals(request.required);
  while (solver.solve(request)) {
    root_ = internWorld(solver.getWorld(), std::nullopt, solver);
    if (verifyWorld(root_)) return true;
  }
  core_ = solver.getCore(std::move(request)).required;
  return false;
}

bool Tableau::verifyWorld(WorldId root) {
  std::size_t restartInterval = options_.getValue("modal.restart-worlds");
  visitCount_ = 0;
  hasRestarted_ = false;
  if (worlds_[root].status == Status::Unverified) enterWorld(root);
  while (!searchStack_.empty()) {
    budget_.poll();
    const SearchFrame frame = searchStack_.back();
    if (restartInterval > 0 && visitCount_ > restartInterval) {
      restartInterval += restartInterval / 2 + activeWorlds_.size();
      restartSearch();
    } else if (frame.demandIndex == worlds_[frame.world].demands.size()) {
      leaveWorld(Status::Verified);
    } else if (meetDemand(frame.world, frame.demandIndex)) {
      descendToWitness();
    } else {
      leaveWorld(Status::Refuted);
    }
  }
  return worlds_[root].status == Status::Verified;
}

// A demand whose witnesses are exponentially many may come before one that has none. Witnesses and
// verified worlds are kept, so a restart repeats no call of a solver.
void Tableau::restartSearch() {
  const WorldId root = searchStack_.front().world;
  searchStack_.resize(1);
  leaveWorld(Status::Unverified);
  visitCount_ = 0;
  hasRestarted_ = true;
  enterWorld(root);
}

void Tableau::enterWorld(WorldId id) {
  World& world = worlds_[id];
  world.status = Status::Active;
  world.lowLink = static_cast<std::uint32_t>(activeWorlds_.size());
  std::vector<Demand>& demands = world.demands;
  if (demands.empty()) demands = listDemands(world);
  if (hasRestarted_ && !demands.empty()) {
    std::ranges::rotate(demands,
                        demands.begin() + static_cast<std::ptrdiff_t>(random_() % demands.size()));
  }
  ++visitCount_;
  activeWorlds_.push_back(id);
  searchStack_.push_back({id, world.lowLink});
}

void Tableau::leaveWorld(Status status) {
  const SearchFrame frame = searchStack_.back();
  searchStack_.pop_back();
  if (status == Status::Verified && worlds_[frame.world].lowLink < frame.activeIndex) return;
  // The worlds that were entered since a refuted one may depend on it.
  for (const WorldId id : std::span(activeWorlds_).subspan(frame.activeIndex))
    worlds_[id].status = status == Status::Verified ? status : Status::Unverified;
  activeWorlds_.resize(frame.activeIndex);
  worlds_[frame.world].status = status;
}

// Enters an unverified world on the path of the current demand, or else moves to the next demand.
void Tableau::descendToWitness() {
  SearchFrame& frame = searchStack_.back();
  World& world = worlds_[frame.world];
  for (const WorldId id : world.demands[frame.demandIndex].path) {
    const World& witness = worlds_[id];
    if (witness.status == Status::Unverified) {
      enterWorld(id);
      return;
    }
    if (witness.status == Status::Active) world.lowLink = std::min(world.lowLink, witness.lowLink);
  }
  ++frame.demandIndex;
}

std::vector<Tableau::Demand> Tableau::listDemands(const World& world) const {
  const Literal seriality = graph_.getSerialityLiteral();
  bool needsTransition =
      !graph_.getFrames(kTransitions).isReflexive && world.incoming != kTransitions &&
      (seriality == kTrueLiteral || base::setContains(world.literals, seriality));
  std::vector<Demand> demands;
  for (const Literal literal : world.literals) {
    const Kind kind = graph_.getKind(literal);
    if ((kind != Kind::Diamond && kind != Kind::Eventuality) || literal == seriality ||
        (world.incoming && graph_.isInvariant(literal, *world.incoming)))
      continue;
    demands.push_back({literal});
    needsTransition = needsTransition && graph_.getRelation(literal) != kTransitions;
  }
  if (needsTransition) demands.push_back({seriality});
  return demands;
}

// If it returns false, the solver of `source` has learned a lemma that excludes that world.
bool Tableau::meetDemand(WorldId source, std::size_t demandIndex) {
  const Demand demand = worlds_[source].demands[demandIndex];
  const auto isRefuted = [&](WorldId id) { return worlds_[id].status == Status::Refuted; };
  if (demand.hasPath && std::ranges::none_of(demand.path, isRefuted)) return true;
  const std::optional<std::vector<WorldId>> path = findPath(source, demand.literal);
  if (path) worlds_[source].demands[demandIndex] = {demand.literal, true, paths_.store(*path)};
  return path.has_value();
}

std::optional<std::vector<Tableau::WorldId>> Tableau::findPath(WorldId source, Literal demand) {
  const Literal operand = demand == kTrueLiteral ? demand : graph_.getOperand(demand);
  std::vector<WorldId> path;
  if (graph_.getFrames(graph_.getRelation(demand)).isReflexive && holdsAt(operand, source))
    return path;
  if (graph_.getKind(demand) != Kind::Eventuality) {
    return findWitness(source, demand, operand).transform([](WorldId witness) {
      return std::vector{witness};
    });
  }
  WorldSolver& solver = *worlds_[source].solver;
  auto steps = findFulfillingPath(graph_, solver, worlds_[source].literals, demand);
  if (!steps) return std::nullopt;
  for (PathStep& step : *steps)
    path.push_back(internWorld(std::move(step.world), step.relation, solver));
  return path;
}

// Calls `visit(literal, premise)` for each literal that the successors of `source` must have,
// because `source` has the premise.
template <class Visit>
void Tableau::visitForwardLiterals(WorldId source, Relation relation, Visit visit) const {
  const logic::FrameInfo& frames = graph_.getFrames(relation);
  for (const Literal literal : worlds_[source].literals) {
    const Kind kind = graph_.getKind(literal);
    if (kind != Kind::Box && kind != Kind::CommonKnowledge) continue;
    const bool isBox = kind == Kind::Box && graph_.getRelation(literal) == relation;
    if ((isBox && frames.isTransitive) || graph_.isInvariant(literal, relation))
      visit(literal, literal);
    if (isBox && !(frames.isTransitive && frames.isReflexive))
      visit(graph_.getOperand(literal), literal);
  }
}

// What a world must have, if its successor has `literal`.
std::optional<Literal> Tableau::getBackwardLiteral(Literal literal, Relation relation) const {
  if (graph_.isInvariant(literal, relation)) return literal;
  if (graph_.getKind(literal) == Kind::Box && graph_.getRelation(literal) == relation &&
      graph_.getFrames(relation).isSymmetric)
    return graph_.getOperand(literal);
  return std::nullopt;
}

bool Tableau::holdsAt(Literal literal, WorldId world) const {
  const std::span<const Literal> literals = worlds_[world].literals;
  if (graph_.getKind(literal) == Kind::NegatedAtom) return !base::setContains(literals, ~literal);
  return literal == kTrueLiteral || base::setContains(literals, literal);
}

std::optional<Tableau::WorldId> Tableau::findWitness(WorldId source, Literal demand,
                                                     Literal operand) {
  const Relation relation = graph_.getRelation(demand);
  Cube request{.required = {operand}};
  visitForwardLiterals(source, relation, [&](Literal literal, Literal /*premise*/) {
    request.required.push_back(literal);
  });
  base::makeSet(request.required);
  if (const auto world = findSubsumingWorld(source, relation, operand, request.required))
    return world;

  request.required.push_back(Literal{base::toIndex(relation)});
  const RequestId requestId = requests_.intern(request.required);
  const bool isNew = !requestWitnesses_.contains(requestId);
  std::optional<WorldId>& witness = requestWitnesses_.getOrGrow(requestId);
  request.required.pop_back();
  if (witness && canBeWitness(source, relation, *witness)) return witness;

  // Only a new request replaces a solver, so there are finitely many to learn each lemma.
  WorldSolver& solver = selectSolver(request.required, isNew);
  solver.encodeLiterals(request.required);
  for (const Literal literal : solver.getModalLiterals()) {
    const std::optional<Literal> backward = getBackwardLiteral(literal, relation);
    if (backward && !holdsAt(*backward, source)) request.forbidden.push_back(literal);
  }
  if (!solver.solve(request)) {
    learnLemma(source, demand, solver.getCore(std::move(request)));
    return std::nullopt;
  }
  const bool isEuclidean = graph_.getFrames(relation).isEuclidean;
  witness =
      internWorld(solver.getWorld(), isEuclidean ? std::optional(relation) : std::nullopt, solver);
  return witness;
}

// An unverified world is not tried, since it may have far more demands than are needed.
std::optional<Tableau::WorldId> Tableau::findSubsumingWorld(WorldId source, Relation relation,
                                                            Literal operand,
                                                            std::span<const Literal> required) {
  const auto isSubsuming = [&](WorldId id) {
    return worlds_[id].status != Status::Unverified &&
           std::ranges::all_of(required, [&](Literal literal) { return holdsAt(literal, id); }) &&
           canBeWitness(source, relation, id);
  };
  if (isSubsuming(source)) return source;
  const std::vector<WorldId>& candidates = recentWorlds_[operand];
  const auto found = std::find_if(candidates.rbegin(), candidates.rend(), isSubsuming);
  return found == candidates.rend() ? std::nullopt : std::optional(*found);
}

// `target` must have the forward literals of `source`.
bool Tableau::canBeWitness(WorldId source, Relation relation, WorldId target) const {
  const World& world = worlds_[target];
  return world.status != Status::Refuted && world.incoming.value_or(relation) == relation &&
         std::ranges::all_of(world.literals, [&](Literal literal) {
           return holdsAt(getBackwardLiteral(literal, relation).value_or(kTrueLiteral), source);
         });
}

// `core` is the part of the request for a witness of `demand` that has no model.
void Tableau::learnLemma(WorldId source, Literal demand, const Cube& core) {
  const Relation relation = graph_.getRelation(demand);
  base::HashSet<Literal> unexplained(core.required.begin(), core.required.end());
  Cube lemma;
  visitForwardLiterals(source, relation, [&](Literal literal, Literal premise) {
    if (unexplained.erase(literal) > 0) lemma.required.push_back(premise);
  });
  if (!unexplained.empty()) {
    lemma.required.push_back(demand);
  } else if (relation == kTransitions) {
    lemma.required.push_back(graph_.getSerialityLiteral());
  }
  for (const Literal literal : core.forbidden)
    lemma.forbidden.push_back(getBackwardLiteral(literal, relation).value_or(kTrueLiteral));
  worlds_[source].solver->blockCube(lemma);
}

// A call assigns every variable of its solver, so each range of modal depths has a solver of its
// own. Any solver would give correct results.
WorldSolver& Tableau::selectSolver(std::span<const Literal> required, bool mayReplace) {
  std::size_t depth = 0;
  for (const Literal literal : required) depth = std::max(depth, graph_.getModalDepth(literal));
  WorldSolver*& solver = solversByDepth_[depth / depthsPerSolver_];
  if (solver == nullptr || (mayReplace && solver->isReplaceable()))
    solver = solvers_.emplace_back(std::make_unique<WorldSolver>(graph_, budget_)).get();
  return *solver;
}

Tableau::WorldId Tableau::internWorld(std::vector<Literal> literals,
                                      std::optional<Relation> incoming, WorldSolver& solver) {
  literals.push_back(Literal{incoming ? base::toIndex(*incoming) + 1 : 0});
  const WorldId id = worldKeys_.intern(literals);
  literals.pop_back();
  const World world{worldKeys_[id].first(literals.size()), incoming, &solver};
  if (worlds_.contains(id)) {
    // Its lemma is in another solver, so this one must learn it too.
    if (worlds_[id].status == Status::Refuted) worlds_[id] = world;
    return id;
  }
  const std::size_t maxRecentCount = options_.getValue("modal.subsumption");
  for (const Literal literal : literals) {
    if (!graph_.isModalOperand(literal)) continue;
    std::vector<WorldId>& recent = recentWorlds_[literal];
    recent.push_back(id);
    if (recent.size() > maxRecentCount) recent.erase(recent.begin());
  }
  return worlds_.add(world);
}

WitnessGraph Tableau::extractWitnessGraph() const {
  WitnessGraph result;
  std::vector<WorldId> queue{root_};
  base::HashMap<WorldId, std::size_t> indices{{root_, 0}};
  for (std::size_t index = 0; index < queue.size(); ++index) {
    budget_.poll();
    const World& world = worlds_[queue[index]];
    std::vector<logic::AtomId>& atoms = result.trueAtoms.emplace_back();
    for (const Literal literal : world.literals) {
      if (graph_.getKind(literal) == Kind::Atom) atoms.push_back(graph_.getAtom(literal));
    }
    for (const Demand& demand : world.demands) {
      std::size_t source = index;
      for (const WorldId id : demand.path) {
        const auto [entry, isNew] = indices.try_emplace(id, queue.size());
        if (isNew) queue.push_back(id);
        result.edges.push_back({std::exchange(source, entry->second), entry->second,
                                worlds_[id].incoming.value_or(graph_.getRelation(demand.literal))});
      }
    }
  }
  return result;
}

std::size_t Tableau::getSatCallCount() const {
  std::size_t count = 0;
  for (const auto& solver : solvers_) count += solver->getCallCount();
  return count;
}

std::size_t Tableau::getTickCount() const {
  std::size_t count = 0;
  for (const auto& solver : solvers_) count += solver->getTickCount();
  return count;
}

}  // namespace tactus::detail::modal
