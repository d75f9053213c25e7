#include "aig/ic3.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace tactus::detail::aig {
namespace {

constexpr int kFirstConflictLimit = 1000;
constexpr std::uint32_t kMaxLiftingCost = 1U << 30U;
constexpr double kActivityGrowth = 1.01;
constexpr double kMaxActivity = 1e100;
constexpr std::uint64_t kTicksPerSolver = 1000;
// For a pass over the nodes, and over the lemmas.
constexpr std::uint64_t kNodesPerTick = 12;
constexpr std::uint64_t kLemmasPerTick = 48;

// Abandons the work of one `advance`, so that other engines get their turns.
struct ConflictLimitReached {};

}  // namespace

Ic3::Lemma::Lemma(Cube excluded) : cube(std::move(excluded)) {
  for (const Literal literal : cube) signature |= std::uint64_t{1} << (base::toIndex(literal) % 61);
}

bool Ic3::Lemma::subsumes(const Lemma& other) const {
  return (signature & ~other.signature) == 0 && base::isSubset(cube, other.cube);
}

// A chain may be longer than the stack is deep.
Ic3::Obligation::~Obligation() {
  while (successor.use_count() == 1) successor = std::exchange(successor->successor, nullptr);
}

Ic3::Ic3(const SafetyProblem& problem, base::Budget& budget)
    : problem_(problem),
      budget_(budget),
      options_(budget),
      initialSolver_(problem.circuit.graph, budget),
      frames_(1),
      obligations_(2),
      values_(problem.circuit.graph),
      costs_(problem.circuit.graph.getNodeCount()),
      activities_(problem.circuit.latches.size() + 1),
      conflictLimit_(kFirstConflictLimit) {
  initialSolver_.assertInitialState(problem);
  for (const Latch& latch : problem.circuit.latches) costs_[getNode(latch.literal)] = 1;
}

Cube Ic3::getNextLiterals(Cube cube) const {
  for (Literal& literal : cube)
    literal = complementIf(getLatch(literal).next, isComplemented(literal));
  return cube;
}

// A new solver has neither the subsumed lemmas nor the cones of earlier calls.
CircuitSolver& Ic3::getSolver(std::size_t level) {
  Frame& frame = frames_[level];
  if (frame.callCount++ % options_.getValue("aig.ic3.solver-calls") != 0) return *frame.solver;
  frame.solver = std::make_unique<CircuitSolver>(problem_.circuit.graph, budget_);
  tickCount_ += kTicksPerSolver + (costs_.size() / kNodesPerTick);
  frame.solver->assertLiteral(problem_.transition);
  if (level == 0) frame.solver->assertInitialState(problem_);
  for (const Frame& later : std::span(frames_).subspan(level == 0 ? frames_.size() : level)) {
    for (const Lemma& lemma : later.lemmas) frame.solver->excludeCube(lemma.cube);
  }
  return *frame.solver;
}

bool Ic3::solve(CircuitSolver& solver, std::span<const Literal> assumptions,
                std::span<const Literal> excludedCube) {
  const CircuitSolver::Answer answer = solver.solve(assumptions, conflictLimit_, excludedCube);
  tickCount_ += solver.takeTicks();
  if (answer == CircuitSolver::Answer::Undecided) throw ConflictLimitReached();
  if (answer == CircuitSolver::Answer::Unsatisfiable) return false;
  const auto readValue = [&](Literal variable) {
    values_.setValue(getNode(variable), solver.isTrue(getNode(variable)));
  };
  for (const Latch& latch : problem_.circuit.latches) readValue(latch.literal);
  for (const Signal& input : problem_.circuit.inputs) readValue(input.literal);
  return true;
}

bool Ic3::intersectsInitial(const Cube& cube) {
  const auto contradictsReset = [&](Literal literal) {
    return getLatch(literal).reset ==
           (isComplemented(literal) ? ResetValue::One : ResetValue::Zero);
  };
  if (std::ranges::any_of(cube, contradictsReset)) return false;
  if (problem_.initial == Literal::True) return true;
  const bool intersects = initialSolver_.isSatisfiable(cube);
  tickCount_ += initialSolver_.takeTicks();
  return intersects;
}

// Active latches are assumed first, so that cores prefer them.
bool Ic3::tryBlock(Cube& cube, std::size_t level) {
  Cube ordered = cube;
  std::ranges::stable_sort(ordered, {},
                           [&](Literal literal) { return -activities_[getNode(literal)]; });
  const Cube assumptions = getNextLiterals(ordered);
  CircuitSolver& solver = getSolver(level - 1);
  if (solve(solver, assumptions, cube)) return false;
  Cube core;
  Cube unused;
  for (std::size_t i = 0; i < ordered.size(); ++i)
    (solver.isInCore(assumptions[i]) ? core : unused).push_back(ordered[i]);
  if (core.empty() || intersectsInitial(core)) {
    const auto sufficient = std::ranges::find_if(unused, [&](Literal literal) {
      Cube extended = core;
      extended.push_back(literal);
      return !intersectsInitial(extended);
    });
    if (sufficient == unused.end()) return true;
    core.push_back(*sufficient);
  }
  std::ranges::sort(core);
  cube = std::move(core);
  return true;
}

// A true gate needs both fanins. A false one needs one false fanin: one that is needed anyway, or
// else the cheaper.
Cube Ic3::liftState(std::vector<Literal> targets) {
  const Graph& graph = problem_.circuit.graph;
  values_.evaluateGates();
  tickCount_ += costs_.size() / kNodesPerTick;
  const auto getCost = [&](Literal fanin) { return costs_[getNode(fanin)]; };
  for (const NodeId node : costs_.getIds()) {
    if (!graph.isGate(node)) continue;
    const auto [left, right] = graph.getFanins(node);
    costs_[node] = values_[makeLiteral(node)]
                       ? std::min(getCost(left) + getCost(right), kMaxLiftingCost)
                       : std::min(values_[left] ? kMaxLiftingCost : getCost(left),
                                  values_[right] ? kMaxLiftingCost : getCost(right));
  }
  std::vector<bool> isNeeded(costs_.size());
  const auto getRank = [&](Literal fanin) {
    return std::pair(values_[fanin], isNeeded[base::toIndex(getNode(fanin))] ? 0 : getCost(fanin));
  };
  Cube cube;
  while (!targets.empty()) {
    const NodeId node = getNode(targets.back());
    targets.pop_back();
    if (costs_[node] == 0 || isNeeded[base::toIndex(node)]) continue;
    isNeeded[base::toIndex(node)] = true;
    const bool value = values_[makeLiteral(node)];
    if (!graph.isGate(node)) {
      cube.push_back(complementIf(makeLiteral(node), !value));
    } else if (value) {
      base::append(targets, graph.getFanins(node));
    } else {
      targets.push_back(std::ranges::min(graph.getFanins(node), {}, getRank));
    }
  }
  std::ranges::sort(cube);
  return cube;
}

Cube Ic3::liftPredecessor(const Cube& cube) {
  Cube targets = getNextLiterals(cube);
  targets.push_back(problem_.transition);
  return liftState(std::move(targets));
}

// NOLINTBEGIN(misc-no-recursion): a nested call blocks no further counterexamples

void Ic3::generalise(Cube& cube, std::size_t level, bool blocksCtgs) {
  Cube order = cube;
  std::ranges::stable_sort(order, {},
                           [&](Literal literal) { return activities_[getNode(literal)]; });
  Cube required;
  for (const Literal literal : order) {
    Cube candidate = cube;
    if (std::erase(candidate, literal) == 0 || candidate.empty()) continue;
    if (blocksCtgs ? tryBlockWithCtgs(candidate, level, required)
                   : !intersectsInitial(candidate) && tryBlock(candidate, level)) {
      cube = std::move(candidate);
    } else {
      required.insert(std::ranges::lower_bound(required, literal), literal);
    }
  }
}

// A predecessor of `cube` is blocked if possible. Otherwise `cube` grows to include it.
bool Ic3::tryBlockWithCtgs(Cube& cube, std::size_t level, const Cube& required) {
  for (std::size_t ctgCount = 0; !cube.empty() && !intersectsInitial(cube);) {
    if (tryBlock(cube, level)) return true;
    Cube joined = cube;
    std::erase_if(joined, [&](Literal literal) { return !values_[literal]; });
    if (level > 1 && ctgCount++ < options_.getValue("aig.ic3.ctg")) {
      if (Cube ctg = liftPredecessor(cube); !intersectsInitial(ctg) && tryBlock(ctg, level - 1)) {
        learnLemma(std::move(ctg), level - 1, false);
        continue;
      }
    }
    if (!base::isSubset(required, joined)) return false;
    ctgCount = 0;
    cube = std::move(joined);
  }
  return false;
}

std::size_t Ic3::learnLemma(Cube cube, std::size_t level, bool blocksCtgs) {
  generalise(cube, level, blocksCtgs);
  while (level + 1 < frames_.size() && tryBlock(cube, level + 1)) ++level;
  addLemma(cube, 1, level);
  for (const Literal literal : cube) activities_[getNode(literal)] += activityIncrement_;
  activityIncrement_ *= kActivityGrowth;
  if (activityIncrement_ > kMaxActivity) {
    for (double& activity : activities_) activity /= kMaxActivity;
    activityIncrement_ /= kMaxActivity;
  }
  return level;
}

// NOLINTEND(misc-no-recursion)

void Ic3::addLemma(const Cube& cube, std::size_t firstLevel, std::size_t level) {
  const Lemma lemma(cube);
  for (Frame& frame : std::span(frames_).subspan(firstLevel, level + 1 - firstLevel)) {
    tickCount_ += frame.lemmas.size() / kLemmasPerTick;
    std::erase_if(frame.lemmas, [&](const Lemma& other) { return lemma.subsumes(other); });
    if (frame.solver) frame.solver->excludeCube(cube);
    frame.hasChanged = true;
  }
  frames_[level].lemmas.push_back(lemma);
  if (level + 1 == frames_.size()) badSolver_->excludeCube(cube);
}

std::optional<std::size_t> Ic3::findSubsumingLevel(const Cube& cube, std::size_t level) {
  const Lemma lemma(cube);
  for (std::size_t index = frames_.size(); index-- > level;) {
    tickCount_ += 1 + (frames_[index].lemmas.size() / kLemmasPerTick);
    if (std::ranges::any_of(frames_[index].lemmas,
                            [&](const Lemma& other) { return other.subsumes(lemma); }))
      return index;
  }
  return std::nullopt;
}

SafetyEvidence Ic3::addObligation(Cube cube, std::size_t level,
                                  std::shared_ptr<Obligation> successor) {
  auto obligation = std::make_shared<Obligation>(std::move(cube));
  obligation->successor = std::move(successor);
  for (const Signal& input : problem_.circuit.inputs) {
    if (values_[input.literal]) obligation->trueInputs.push_back(getNode(input.literal));
  }
  if (!intersectsInitial(obligation->cube) || !initialSolver_.isSatisfiable(obligation->cube)) {
    obligations_[level].push_back(std::move(obligation));
    return {};
  }
  Trace trace;
  for (const Obligation* step = obligation.get(); step != nullptr; step = step->successor.get())
    trace.push_back(step->trueInputs);
  for (const Latch& latch : problem_.circuit.latches) {
    if (initialSolver_.isTrue(getNode(latch.literal))) trace[0].push_back(getNode(latch.literal));
  }
  return trace;
}

SafetyEvidence Ic3::findBadState() {
  if (solve(badSolver_ ? *badSolver_ : initialSolver_, {&problem_.bad, 1}))
    return addObligation(liftState({problem_.bad}), frames_.size() - 1, nullptr);
  badSolver_ = std::make_unique<CircuitSolver>(problem_.circuit.graph, budget_);
  frames_.emplace_back();
  obligations_.emplace_back();
  if (frames_.size() > 2) propagatedLevel_ = 1;
  return {};
}

// A blocked obligation moves to the next level, which finds counterexamples that are longer than
// the number of frames.
SafetyEvidence Ic3::blockObligation() {
  std::size_t level = 1;
  while (level < frames_.size() && obligations_[level].empty()) ++level;
  if (level >= frames_.size()) return findBadState();
  const std::shared_ptr<Obligation> obligation = obligations_[level].back();
  std::optional<std::size_t> blockedLevel = findSubsumingLevel(obligation->cube, level);
  if (!blockedLevel) {
    Cube cube = obligation->cube;
    if (!tryBlock(cube, level)) return addObligation(liftPredecessor(cube), level - 1, obligation);
    blockedLevel = learnLemma(std::move(cube), level, options_.isEnabled("aig.ic3.ctg"));
  }
  obligations_[level].pop_back();
  obligations_[*blockedLevel + 1].push_back(obligation);
  return {};
}

SafetyEvidence Ic3::propagateLemma() {
  Frame& frame = frames_[propagatedLevel_];
  if (unpropagated_.empty() && std::exchange(frame.hasChanged, false)) unpropagated_ = frame.lemmas;
  if (!unpropagated_.empty()) {
    const Lemma& lemma = unpropagated_.back();
    if (Cube cube = lemma.cube;
        !findSubsumingLevel(cube, propagatedLevel_ + 1) && tryBlock(cube, propagatedLevel_ + 1)) {
      std::erase_if(frame.lemmas, [&](const Lemma& other) { return lemma.subsumes(other); });
      addLemma(cube, cube == lemma.cube ? propagatedLevel_ + 1 : 1, propagatedLevel_ + 1);
    }
    unpropagated_.pop_back();
    if (!unpropagated_.empty()) return {};
  }
  if (!frame.lemmas.empty()) {
    if (++propagatedLevel_ + 1 == frames_.size()) propagatedLevel_ = 0;
    return {};
  }
  Invariant invariant;
  for (const Frame& later : std::span(frames_).subspan(propagatedLevel_)) {
    for (const Lemma& lemma : later.lemmas) invariant.push_back(lemma.cube);
  }
  return invariant;
}

SafetyEvidence Ic3::advance() {
  ++tickCount_;
  try {
    return propagatedLevel_ > 0 ? propagateLemma() : blockObligation();
  } catch (const ConflictLimitReached&) {
    conflictLimit_ = std::min(conflictLimit_, std::numeric_limits<int>::max() / 2) * 2;
    return {};
  }
}

}  // namespace tactus::detail::aig
