#include "models/symbolic/symbolic_model.hpp"

#include <algorithm>
#include <utility>

#include "bdd/reduction.hpp"
#include "models/symbolic/options.hpp"

namespace tactus::detail::models {
namespace {

// A set is restricted to the reachable states once its node count exceeds theirs divided by this.
constexpr std::size_t kRestrictionDivisor = 4;
constexpr std::uint64_t kDomainStepsPerBit = 200;

std::function<void()> bindCallback(const CheckpointCallback& callback, bool hasRelation) {
  if (!callback) return {};
  return [callback, hasRelation] { callback(hasRelation); };
}

}  // namespace

SymbolicModel::SymbolicModel(const FrontEnd& source, base::Budget& budget,
                             Reachability reachability, const CheckpointCallback& callback)
    : source_(source),
      manager_(budget, bindCallback(callback, false)),
      system_(source.buildTransitionSystem(manager_)),
      toNext_(getEncoding().buildRenaming(system_.mutableVariables, TimeFrame::Current,
                                          TimeFrame::Next)),
      toCurrent_(getEncoding().buildRenaming(system_.mutableVariables, TimeFrame::Next,
                                             TimeFrame::Current)),
      scheduler_(SymbolicOptions(budget).isEnabled("check.chaining") ? findScheduler(system_)
                                                                     : std::nullopt) {
  for (const VariableId id : source.variables.getIds()) {
    const Variable& variable = source.variables[id];
    if (!variable.isAction) {
      stateVariables_.push_back(id);
      (variable.isAuxiliary ? auxiliaryVariables_ : visibleVariables_).push_back(id);
    } else if (variable.isVisible()) {
      actionVariables_.push_back(id);
    }
  }
  initial_ = restrictToDomains(system_.initialCondition);
  const bdd::PartitionedRelation relation = buildRelation({});
  for (const bdd::Bdd& conjunct : system_.collectConjuncts())
    reordering_.addPermanentRoot(conjunct);
  // With a scheduler, the sampled sets are biased towards some agents, and favour orders that suit
  // the single conjuncts but not their clusters.
  if (scheduler_) {
    for (const bdd::Bdd& cluster : relation.getClusters()) reordering_.addPermanentRoot(cluster);
  }
  images_ = buildImages(relation);
  if (reachability == Reachability::Computed) {
    manager_.setCheckpointCallback(bindCallback(callback, true));
    if (callback) callback(true);
    computeReachableStates();
    reachableCount_ =
        countValuations(manager_, reachable_, getEncoding().getBits(visibleVariables_)).str();
  } else {
    reachable_ = bdd::Bdd(true);
  }
  if (source.stuttersAtDeadlocks) {
    for (const ErrorCondition& deadlock : system_.deadlocks)
      deadlockStates_ |= deadlock.states & reachable_;
  }
  reordering_.clearSamples();
  reordering_.addPermanentRoot(reachable_);
  careSet_ = reachable_;
  images_.setCareSet(careSet_);
  if (schedulerPartition_) schedulerPartition_->images.setCareSet(careSet_);
  if (!system_.isTotal) {
    const bdd::Bdd deadEnds = reachable_ - computePreimage(bdd::Bdd(true));
    (source.stuttersAtDeadlocks ? deadlockStates_ : deadEnds_) |= deadEnds;
  }
  manager_.setCheckpointCallback({});
  constructionSteps_ = getJobStepCount();
}

void SymbolicModel::beginJob(base::Budget& budget) {
  manager_.setBudget(budget);
  reordering_.clearSamples();
  manager_.releaseVariables(2 * getEncoding().getBitCount());
  earlierJobSteps_ = manager_.getNonSpeculativeStepCount() - constructionSteps_;
}

// The conjunction of all domain constraints is exponential in an order that interleaves the
// variables, while conjoining them one by one is quadratic in any order. So the first is tried
// under a step limit.
bdd::Bdd SymbolicModel::restrictToDomains(bdd::Bdd states) {
  std::vector<bdd::Bdd> domains;
  domains.reserve(stateVariables_.size());
  for (const VariableId id : stateVariables_) domains.push_back(getEncoding().encodeDomain(id));
  manager_.runWithStepLimit(kDomainStepsPerBit * getEncoding().getBitCount(),
                            [&] { domains = {bdd::conjoinAll(domains)}; });
  for (const bdd::Bdd& domain : domains) {
    // An interleaved order may suit the reachable states, but it makes preimages large.
    reordering_.addPermanentRoot(domain);
    states &= domain;
  }
  return states;
}

void SymbolicModel::computeReachableStates() {
  const bdd::Bdd auxiliaryCube = getEncoding().buildVariableCube(auxiliaryVariables_);
  reachable_ = initial_.exists(auxiliaryCube);
  reordering_.offerSample(reachable_);
  std::optional<ChainedSearch> chaining = startForwardChaining(initial_, bdd::Bdd(true));
  for (bdd::Bdd frontier = reachable_; !frontier.isFalse();) {
    if (const std::optional<bdd::Bdd> all = runChainingSlice(chaining, reachable_)) {
      reachable_ = all->exists(auxiliaryCube);
      break;
    }
    manager_.getBudget().countExplored();
    frontier = computeImage(frontier).exists(auxiliaryCube) - reachable_;
    reachable_ |= frontier;
    reordering_.offerSample(reachable_);
  }
}

std::vector<ErrorCondition> SymbolicModel::findReachableErrors(
    const std::vector<ErrorCondition>& others) const {
  std::vector<ErrorCondition> found;
  for (const std::vector<ErrorCondition>* errorConditions :
       {&system_.deadlocks, &system_.errorConditions, &others}) {
    for (const auto& [states, message, sourceSpan, advisedField] : *errorConditions) {
      // A deadlock state has no transition that could fail.
      const bdd::Bdd live = states - deadlockStates_;
      if (!isEmpty(live)) found.push_back({live & reachable_, message, sourceSpan, advisedField});
    }
  }
  return found;
}

std::size_t SymbolicModel::countReachableNodes() {
  if (reorderingCount_ != manager_.getReorderingCount()) {
    reachableNodeCount_ = reachable_.countNodes();
    reorderingCount_ = manager_.getReorderingCount();
  }
  return reachableNodeCount_;
}

bdd::Bdd SymbolicModel::restrictIfLarge(const bdd::Bdd& set) {
  ++iterationCount_;
  manager_.getBudget().countExplored();
  bdd::Bdd result =
      set.countNodes() > countReachableNodes() / kRestrictionDivisor ? set & reachable_ : set;
  reordering_.offerSample(result);
  return result;
}

bdd::PartitionedRelation SymbolicModel::buildRelation(
    std::span<const logic::AgentId> agents) const {
  std::vector<VariableId> quantifiedActions;
  for (const logic::AgentId agent : system_.agents.getIds()) {
    if (!base::setContains(agents, agent))
      quantifiedActions.push_back(system_.agents[agent].action);
  }
  return {getManager(), system_.collectConjuncts(), getEncoding().getBits(quantifiedActions)};
}

SymbolicModel::ImageOperators SymbolicModel::buildImages(
    const bdd::PartitionedRelation& relation) const {
  const Encoding& encoding = getEncoding();
  ImageOperators images{
      relation.buildImageComputation(base::uniteSets(encoding.getBits(system_.mutableVariables),
                                                     encoding.getBits(actionVariables_))),
      relation.buildImageComputation(encoding.getBits(system_.mutableVariables, TimeFrame::Next))};
  images.setCareSet(careSet_);
  return images;
}

ActionRestriction::ActionRestriction(SymbolicModel& model, SymbolicModel::ImageOperators& images,
                                     const bdd::Bdd& allowed, bdd::Bdd actionCube)
    : model_(model),
      images_(images),
      allowed_(allowed | model.getDeadlockStates()),
      actionCube_(std::move(actionCube)) {
  model.restriction_ = this;
}

bdd::Bdd SymbolicModel::computePreimage(const bdd::Bdd& set) {
  const bdd::Bdd next = renameToNext(set);
  return (restriction_ == nullptr ? images_.backward(next)
                                  : restriction_->images_.backward(next).andExists(
                                        restriction_->allowed_, restriction_->actionCube_)) |
         (set & deadlockStates_);
}

bdd::Bdd SymbolicModel::computeImage(const bdd::Bdd& set) {
  return restriction_ == nullptr
             ? computeImage(set, images_)
             : computeImage(set & restriction_->allowed_, restriction_->images_);
}

bdd::Bdd SymbolicModel::computeImage(const bdd::Bdd& set, ImageOperators& images) {
  return toCurrent_(images.forward(set)) |
         (deadlockStates_.isFalse()
              ? deadlockStates_
              : set.andExists(deadlockStates_, getEncoding().buildVariableCube(actionVariables_)));
}

SymbolicModel::SchedulerPartition& SymbolicModel::getSchedulerPartition(logic::AgentId scheduler) {
  if (schedulerPartition_) return *schedulerPartition_;
  return schedulerPartition_.emplace(SchedulerPartition{buildImagesForAgents({&scheduler, 1}),
                                                        ~system_.computeChoiceStates(scheduler)});
}

// A transition in which the scheduler has no choice belongs to every partition.
bdd::Bdd SymbolicModel::encodePartitionGuard(logic::AgentId scheduler, std::size_t action) {
  return getEncoding().encodeValues({{{system_.agents[scheduler].action, action}}}) |
         getSchedulerPartition(scheduler).hasNoChoice;
}

std::optional<ChainedSearch> SymbolicModel::startForwardChaining(const bdd::Bdd& start,
                                                                 const bdd::Bdd& invariant) {
  if (!scheduler_) return std::nullopt;
  const auto step = [this, invariant, agent = *scheduler_](std::size_t action,
                                                           const bdd::Bdd& set) {
    return computeImage(set & invariant & encodePartitionGuard(agent, action),
                        getSchedulerPartition(agent).images);
  };
  return ChainedSearch(manager_, start, system_.getActionCount(*scheduler_), step);
}

std::optional<ChainedSearch> SymbolicModel::startBackwardChaining(const bdd::Bdd& target,
                                                                  const bdd::Bdd& invariant) {
  if (!scheduler_) return std::nullopt;
  const auto step = [this, invariant, agent = *scheduler_](std::size_t action,
                                                           const bdd::Bdd& set) {
    const bdd::Bdd preimage = getSchedulerPartition(agent).images.backward(
        renameToNext(set) & encodePartitionGuard(agent, action));
    return preimage.andExists(invariant,
                              getEncoding().buildVariableCube({&system_.agents[agent].action, 1})) &
           reachable_;
  };
  return ChainedSearch(manager_, target, system_.getActionCount(*scheduler_), step);
}

std::optional<bdd::Bdd> SymbolicModel::runChainingSlice(std::optional<ChainedSearch>& search,
                                                        const bdd::Bdd& bfsReached) {
  if (!search || !search->runTimeSlice(bfsReached)) return std::nullopt;
  hasChained_ = true;
  return search->getReached();
}

bdd::BddValuation SymbolicModel::pickState(const bdd::Bdd& set, bdd::BddValuation preferred) const {
  if (preferred.empty()) preferred = getEncoding().makeZeroValuation();
  set.repairValuation(preferred);
  return preferred;
}

bdd::BddValuation SymbolicModel::clearAuxiliaryVariables(bdd::BddValuation state) const {
  for (const bdd::BddVariable bit : getEncoding().getBits(auxiliaryVariables_))
    state[base::toIndex(bit)] = false;
  return state;
}

bdd::Bdd SymbolicModel::encodeState(const bdd::BddValuation& state) const {
  return getEncoding().encodeValues(getEncoding().decodeValues(state, stateVariables_));
}

std::vector<VariableValue> SymbolicModel::findJointAction(const bdd::BddValuation& from,
                                                          const bdd::BddValuation& to) {
  if (deadlockStates_.evaluate(from)) return {};
  const bdd::Bdd step =
      encodeState(from) &
      getEncoding().encodeValues(getEncoding().decodeValues(to, system_.mutableVariables),
                                 TimeFrame::Next);
  std::vector<bdd::Bdd> constraints = system_.collectConjuncts();
  for (bdd::Bdd& constraint : constraints) constraint = constraint.cofactor(step);
  return getEncoding().decodeValues(pickState(bdd::conjoinAll(std::move(constraints))),
                                    actionVariables_);
}

}  // namespace tactus::detail::models
