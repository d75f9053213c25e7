#include "bdd/manager.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "base/ids.hpp"
#include "base/interning.hpp"
#include "bdd/operations.hpp"
#include "bdd/sifting.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::bdd {
namespace {

// Below this capacity the node table grows without a collection.
constexpr std::size_t kMinCollectedCapacity = std::size_t{1} << 15;
// Dead nodes are often needed again (Yang et al., "A performance study of BDD-based model
// checking"). So up to this capacity, a table grows unless it is almost all garbage.
constexpr std::size_t kMaxSparseCapacity = std::size_t{1} << 20;
constexpr std::size_t kSparseLoadDivisor = 32;
constexpr std::size_t kNodesPerCacheEntry = 2;
// The cache doubles when one operation has this many misses per entry, which prevents exponential
// time. It stays within the node limit and the optional memory quota.
constexpr std::size_t kMissesPerCacheEntry = 2;
// A frame pushes at most two roots, and an operation may call another at each level.
constexpr std::size_t kRootsPerVariable = 4;

// An order is worth adopting if it removes 1/`kMinReductionDivisor` of a sample's nodes. The live
// nodes may then grow by 1/`kMaxGrowthDivisor`, and by the factor `kMaxTransientGrowth` on the way.
constexpr std::size_t kMinReductionDivisor = 10;
constexpr std::size_t kMaxGrowthDivisor = 5;
constexpr std::size_t kMaxTransientGrowth = 4;

struct StepLimitExceeded {};

bool isSubstantialReduction(std::size_t countBefore, std::size_t countAfter) {
  return countAfter < countBefore - countBefore / kMinReductionDivisor;
}

// NOLINTNEXTLINE(misc-no-recursion): one level for each variable
Edge copyNodes(const NodeTable& source, Edge edge, NodeTable& target,
               base::HashMap<NodeIndex, NodeIndex>& copies) {
  auto entry = copies.find(getNodeIndex(edge));
  if (entry == copies.end()) {
    const Node& node = source.getNode(edge);
    const Edge low = copyNodes(source, node.low, target, copies);
    const Edge high = copyNodes(source, node.high, target, copies);
    if (target.getFreeCount() == 0) target.grow(4 * target.getCapacity());
    entry = copies.emplace(getNodeIndex(edge), target.findOrAdd(node.level, low, high)).first;
  }
  return negateIf(makeEdge(entry->second), isComplemented(edge));
}

}  // namespace

Manager::Manager(base::Budget& budget, std::function<void()> checkpointCallback)
    : budget_(&budget), checkpointCallback_(std::move(checkpointCallback)) {}

BddVariable Manager::createVariable() {
  if (variableCount_ == kMaxBddVariables) {
    throw text::InputError(std::format(
        "the problem needs more than {} variables, the maximum for BDDs", kMaxBddVariables));
  }
  const auto variable = base::toId<BddVariable>(variableCount_);
  if (variableCount_ == literals_.size()) {
    rootStack_.resize(kRootsPerVariable * (variableCount_ + 2));
    variablesByLevel_.resize(variableCount_ + 1, variable);
    const Bdd literal = runOperation([&] {
      return Operations(*this).makeNode(std::to_underlying(variable), Edge::False, Edge::True);
    });
    literals_.push_back(literal.edge_);
    literal.retain();
  }
  ++variableCount_;
  return variable;
}

Bdd Manager::makeCube(std::vector<BddLiteral> literals) {
  std::ranges::sort(literals, std::greater(),
                    [&](BddLiteral literal) { return getLevel(literal.variable); });
  return runOperation([&] {
    Edge cube = Edge::True;
    for (const auto [variable, value] : literals) {
      const Level level = getLevel(variable);
      const auto [low, high] = nodes_.getCofactors(cube, level);
      cube =
          Operations(*this).makeNode(level, value ? Edge::False : low, value ? high : Edge::False);
    }
    return cube;
  });
}

Bdd Manager::makeVariableSet(std::span<const BddVariable> variables) {
  std::vector<BddLiteral> literals;
  literals.reserve(variables.size());
  for (const BddVariable variable : variables) literals.push_back({variable, true});
  return makeCube(std::move(literals));
}

const std::vector<Manager::CubeNode>& Manager::listCubeNodes(Edge cube) {
  if (!cubeNodes_.empty() && cubeNodes_[0].cube == cube && cubeNodes_.back().cube == Edge::True)
    return cubeNodes_;
  cubeNodes_.assign(1, {nodes_.getLevel(cube), cube});
  while (cube != Edge::True) {
    cube = nodes_.getNode(cube).high;
    cubeNodes_.push_back({nodes_.getLevel(cube), cube});
  }
  return cubeNodes_;
}

std::uint32_t Manager::createSubstitutionId() {
  if (substitutionCount_ == ~std::uint32_t{0}) throw std::bad_alloc();
  return substitutionCount_++;
}

void Manager::collectGarbage() {
  nodes_.collectGarbage(getRootStack());
  cache_.removeFreedNodes(nodes_);
  if (!cubeNodes_.empty() && !nodes_.isAllocated(getNodeIndex(cubeNodes_[0].cube)))
    cubeNodes_.clear();
}

void Manager::reclaimNodes() {
  const std::size_t capacity = nodes_.getCapacity();
  // The intermediate results of a long operation are garbage, but recomputing them could take
  // exponential time.
  const bool isLongOperation = std::exchange(lastCollectionStep_, stepCount_) > operationStartStep_;
  if (capacity >= kMinCollectedCapacity && !isLongOperation) {
    collectGarbage();
    const bool isSparse = capacity < kMaxSparseCapacity && 2 * capacity <= nodeLimit_ &&
                          2 * capacity * kBytesPerNode <= budget_->getOptionalMemoryQuota();
    if (capacity - nodes_.getFreeCount() < capacity / (isSparse ? kSparseLoadDivisor : 2)) return;
  }
  const std::size_t newCapacity = (capacity < kMinCollectedCapacity ? 4 : 2) * capacity;
  if (newCapacity > nodeLimit_) throw NodeLimitExceeded();
  nodes_.grow(newCapacity);
  if (cache_.size() < newCapacity / kNodesPerCacheEntry)
    cache_.grow(newCapacity / kNodesPerCacheEntry);
}

void Manager::runCheckpoint() {
  budget_->check();
  if (checkpointCallback_) checkpointCallback_();
  if (stepCount_ > stepLimit_) throw StepLimitExceeded();
  if ((stepCount_ - operationStartStep_) / kMissesPerCacheEntry > cache_.size() &&
      cache_.size() < std::min(nodeLimit_ / 2, budget_->getOptionalMemoryQuota() / kBytesPerNode))
    cache_.grow(2 * cache_.size());
  if (stepCallback_ && speculationDepth_ == 0 && getNonSpeculativeStepCount() >= nextCallbackStep_)
    throw Interruption();
}

// The doubling lets every operation finish eventually.
void Manager::notifyStepListener() {
  nextCallbackStep_ = 2 * getNonSpeculativeStepCount();
  const SpeculationScope speculation(*this);
  stepCallback_();
}

void Manager::beginReordering() {
  ++reorderingCount_;
  rootStackTop_ = rootStack_.data();
  cubeNodes_.clear();
  cache_.clear();
}

bool Manager::reorder(std::uint64_t tickLimit) {
  beginReordering();
  Sifter sifter(nodes_, variablesByLevel_, *budget_);
  const std::size_t countBefore = sifter.getNodeCount();
  sifter.sift(groupings_, tickLimit);
  return isSubstantialReduction(countBefore, sifter.getNodeCount());
}

bool Manager::reorderFor(std::span<const Bdd> roots, std::uint64_t tickLimit) {
  std::vector<BddVariable> order = variablesByLevel_;
  {
    NodeTable copy;
    base::HashMap<NodeIndex, NodeIndex> copies{{0, 0}};
    const auto copyRoot = [&](Edge root) {
      const Edge copiedRoot = copyNodes(nodes_, root, copy, copies);
      ++copy[getNodeIndex(copiedRoot)].references;
    };
    for (const Bdd& root : roots) copyRoot(root.edge_);
    std::ranges::for_each(literals_, copyRoot);
    Sifter sifter(copy, order, *budget_);
    const std::size_t countBefore = sifter.getNodeCount();
    sifter.sift(groupings_, tickLimit);
    if (!isSubstantialReduction(countBefore, sifter.getNodeCount())) return false;
  }
  beginReordering();
  Sifter sifter(nodes_, variablesByLevel_, *budget_);
  const std::size_t countBefore = sifter.getNodeCount();
  const bool isMoved = sifter.moveTo(order, kMaxTransientGrowth * countBefore);
  if (isMoved && sifter.getNodeCount() < countBefore + (countBefore / kMaxGrowthDivisor))
    return true;
  sifter.undoMove();
  return false;
}

std::uint64_t Manager::getNonSpeculativeStepCount() const {
  return (speculationDepth_ > 0 ? speculationStartStep_ : stepCount_) - speculativeSteps_;
}

bool Manager::runWithStepLimit(std::uint64_t steps, const std::function<void()>& work) {
  const std::uint64_t outerLimit = stepLimit_;
  stepLimit_ = std::min(outerLimit, stepCount_ + steps);
  try {
    work();
    stepLimit_ = outerLimit;
    return true;
  } catch (const StepLimitExceeded&) {
    stepLimit_ = outerLimit;
    if (stepCount_ > outerLimit) throw;
    return false;
  } catch (...) {
    stepLimit_ = outerLimit;
    throw;
  }
}

SpeculationScope::SpeculationScope(Manager& manager) : manager_(manager) {
  if (manager.speculationDepth_++ == 0) manager.speculationStartStep_ = manager.stepCount_;
}

SpeculationScope::~SpeculationScope() {
  if (--manager_.speculationDepth_ == 0)
    manager_.speculativeSteps_ += manager_.stepCount_ - manager_.speculationStartStep_;
}

StepListener::StepListener(Manager& manager, std::uint64_t firstStep,
                           std::function<void()> callback)
    : manager_(manager) {
  manager.stepCallback_ = std::move(callback);
  manager.nextCallbackStep_ = firstStep;
}

StepListener::~StepListener() {
  manager_.stepCallback_ = nullptr;
}

}  // namespace tactus::detail::bdd
