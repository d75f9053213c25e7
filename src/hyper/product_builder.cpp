#include "hyper/product_builder.hpp"

#include <algorithm>

namespace tactus::detail::hyper {
namespace {

constexpr std::uint64_t kVisitsPerTick = 16;
constexpr std::uint64_t kVisitsPerLocation = 256;
constexpr std::uint64_t kBytesPerGate = 48;
constexpr std::uint64_t kBytesPerPath = 256;

bool isConstantWord(std::span<const aig::Literal> bits) {
  return std::ranges::all_of(bits, [](aig::Literal bit) { return bit <= aig::Literal::True; });
}

}  // namespace

bool endsBlock(const Program& program, const base::IdVector<CopyId, Copy>& copies,
               std::span<const Pc> before, std::span<const Pc> after) {
  bool haveAllHalted = true;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const bool hasHalted = program.code[after[i]].kind == Instruction::Kind::Halt;
    if (copies[base::toId<CopyId>(i)].mode == Copy::Mode::Stutter ||
        (after[i] <= before[i] && !hasHalted))
      return true;
    haveAllHalted &= hasHalted;
  }
  return haveAllHalted;
}

ProductBuilder::ProductBuilder(const Program& program, const base::IdVector<CopyId, Copy>& copies,
                               const FormulaMonitor& monitor, const Slice& slice, Mode mode,
                               base::Budget& budget)
    : program_(program),
      copies_(copies),
      monitor_(monitor),
      slice_(slice),
      mode_(mode),
      budget_(budget),
      programImages_(program.graph),
      monitorImages_(monitor.circuit.graph) {
  Memory zeros;
  for (const WordId word : program.words.getIds()) {
    wordSlots_.add(zeros.size());
    if (!slice.bitIndices[word].empty())
      zeros.push_back(internValue(aig::makeConstantVector(0, program.words[word].width)));
  }
  sliceWordCount_ = zeros.size();
  for (const Copy& copy : copies) {
    base::append(initialMemory_, zeros);
    holdChoices_.add(copy.mode == Copy::Mode::Stutter ? circuit_.graph.createVariable()
                                                      : aig::Literal::False);
  }
  observedSlots_.push_back(initialMemory_.size());
  initialMemory_.push_back(internValue(aig::makeConstantVector(0, monitor.circuit.latches.size())));
  for (const Signal& signal : monitor.signals) {
    if (signal.bit != kHeldBit)
      observedSlots_.push_back(getSlot(signal.copy, program.owners[signal.bit]));
  }
  base::makeSet(observedSlots_);
  beginRound();
}

ProductBuilder::ValueId ProductBuilder::internValue(std::span<const aig::Literal> bits) {
  const std::size_t valueCount = values_.size();
  const ValueId value = values_.intern(bits);
  visitCount_ += bits.size();
  if (values_.size() > valueCount) storedLiteralCount_ += bits.size();
  return value;
}

ProductBuilder::ValueId ProductBuilder::getChoices(CopyId copy, Pc pc) {
  const auto [entry, isNew] = choices_.try_emplace({copy, pc});
  if (!isNew) return entry->second;
  aig::BitVector bits(std::max<std::size_t>(program_.code[pc].inputCount, 1));
  for (aig::Literal& bit : bits) bit = circuit_.graph.createVariable();
  return entry->second = internValue(bits);
}

aig::Literal ProductBuilder::findChoice(CopyId copy, Pc pc, BitId bit) const {
  if (bit == kHeldBit) return holdChoices_[copy];
  const auto entry = choices_.find({copy, pc});
  if (entry == choices_.end()) return aig::Literal::False;
  return values_[entry->second]
                [bit == kBranchBit
                     ? 0
                     : base::toIndex(bit) - base::toIndex(program_.code[pc].firstInput)];
}

ProductBuilder::ValueId ProductBuilder::evaluateCone(const Cone& cone, CopyId copy, Pc pc,
                                                     const Memory& memory) {
  std::vector<std::uint32_t> call{0, base::toIndex(cone.id)};
  if (cone.hasChoice) call.push_back(base::toIndex(getChoices(copy, pc)));
  for (const WordId word : cone.words) call.push_back(base::toIndex(memory[getSlot(copy, word)]));
  visitCount_ += call.size();
  if (const CallId id = calls_.intern(call); results_.contains(id)) return results_[id];
  storedLiteralCount_ += call.size();

  for (const aig::NodeId node : cone.leaves) {
    const auto [bit, isChoice] = program_.leaves[node];
    programImages_.setImage(
        aig::makeLiteral(node),
        isChoice ? findChoice(copy, pc, bit)
                 : values_[memory[getSlot(copy, program_.owners[bit])]][program_.getBitIndex(bit)]);
  }
  const bool isUninterpreted =
      mode_.abstractionRatio > 0 &&
      cone.gates.size() / mode_.abstractionRatio > cone.roots.size() + cone.leaves.size();
  isAbstract_ |= isUninterpreted;
  for (std::size_t i = 0; !isUninterpreted && i < cone.gates.size(); ++i, ++visitCount_) {
    budget_.poll();
    const auto [left, right] = program_.graph.getFanins(cone.gates[i]);
    programImages_.setImage(aig::makeLiteral(cone.gates[i]),
                            circuit_.graph.makeAnd(programImages_[left], programImages_[right]));
  }
  aig::BitVector bits(cone.roots.begin(), cone.roots.end());
  for (aig::Literal& bit : bits)
    bit = isUninterpreted && program_.graph.isGate(aig::getNode(bit))
              ? circuit_.graph.createVariable()
              : programImages_[bit];
  return results_[results_.add(internValue(bits))];
}

ProductBuilder::ValueId ProductBuilder::evaluateMonitor(automata::AutomatonState state,
                                                        const PartialStep& step) {
  const Memory& memory = step.path.memory;
  std::vector<std::uint32_t> call{1, base::toIndex(state), step.heldMask};
  for (const std::size_t slot : observedSlots_) call.push_back(base::toIndex(memory[slot]));
  visitCount_ += call.size();
  if (const CallId id = calls_.intern(call); results_.contains(id)) return results_[id];
  storedLiteralCount_ += call.size();

  const aig::Circuit& source = monitor_.circuit;
  for (std::size_t i = 0; i < source.inputs.size(); ++i) {
    const auto [copy, bit, delay] = monitor_.signals[i];
    monitorImages_.setImage(
        source.inputs[i].literal,
        bit == kHeldBit
            ? aig::complementIf(aig::Literal::False,
                                (step.heldMask >> base::toIndex(copy)) % 2 != 0)
            : values_[memory[getSlot(copy, program_.owners[bit])]][program_.getBitIndex(bit)]);
  }
  aig::BitVector roots;
  for (const FormulaMonitor::Edge& edge : monitor_.states[state].edges)
    roots.push_back(edge.condition);
  for (std::size_t i = 0; i < source.latches.size(); ++i) {
    monitorImages_.setImage(source.latches[i].literal, values_[memory.back()][i]);
    roots.push_back(source.latches[i].next);
  }
  const auto [entry, isNew] = monitorGates_.try_emplace(state);
  if (isNew) entry->second = source.graph.listGates(roots);
  for (const aig::NodeId gate : entry->second) {
    const auto [left, right] = source.graph.getFanins(gate);
    monitorImages_.setImage(aig::makeLiteral(gate),
                            circuit_.graph.makeAnd(monitorImages_[left], monitorImages_[right]));
  }
  visitCount_ += entry->second.size();
  for (aig::Literal& root : roots) root = monitorImages_[root];
  return results_[results_.add(internValue(roots))];
}

// A node is replaced by an earlier one, so chains of replacements end.
void ProductBuilder::substituteEqualities(aig::Literal condition, Memory& memory) {
  if (condition == aig::Literal::True) return;
  base::HashMap<aig::NodeId, aig::Literal> replacements;
  const auto resolve = [&](aig::Literal literal) {
    for (auto entry = replacements.find(aig::getNode(literal)); entry != replacements.end();
         entry = replacements.find(aig::getNode(literal)))
      literal = aig::complementIf(entry->second, aig::isComplemented(literal));
    return literal;
  };
  for (const auto& [left, right] : listImpliedEqualities(circuit_.graph, condition)) {
    visitCount_ += kVisitsPerTick;
    const auto [earlier, later] = std::minmax({resolve(left), resolve(right)});
    if (aig::getNode(earlier) != aig::getNode(later))
      replacements.emplace(aig::getNode(later),
                           aig::complementIf(earlier, aig::isComplemented(later)));
  }
  for (ValueId& value : memory) {
    aig::BitVector bits(values_[value].begin(), values_[value].end());
    std::ranges::transform(bits, bits.begin(), resolve);
    value = internValue(bits);
  }
}

// Words that are equal on each path get the same multiplexers, and so stay equal.
void ProductBuilder::mergePath(Paths& paths, ProductLocation location, Path path) {
  const auto entry = paths.find(location);
  if (entry == paths.end()) {
    paths.emplace(std::move(location), std::move(path));
    return;
  }
  aig::Graph& graph = circuit_.graph;
  Path& merged = entry->second;
  for (std::size_t slot = 0; slot < path.memory.size(); ++slot) {
    if (path.memory[slot] == merged.memory[slot]) continue;
    const std::span<const aig::Literal> added = values_[path.memory[slot]];
    aig::BitVector bits(added.size());
    for (std::size_t i = 0; i < bits.size(); ++i)
      bits[i] = graph.makeIte(path.guard, added[i], values_[merged.memory[slot]][i]);
    merged.memory[slot] = internValue(bits);
  }
  merged.guard = graph.makeOr(merged.guard, path.guard);
}

// The guard of a `PartialStep` has only the conditions of this step, so that those of copies in
// lockstep fold.
void ProductBuilder::stepCopy(PartialStep step, CopyId copy, Pc pc,
                              std::vector<PartialStep>& successors) {
  aig::Graph& graph = circuit_.graph;
  const Memory& memory = step.path.memory;
  const auto addSuccessor = [&](aig::Literal condition, Pc next) -> PartialStep* {
    const aig::Literal guard = graph.makeAnd(step.path.guard, condition);
    if (guard == aig::Literal::False) return nullptr;
    visitCount_ += kVisitsPerLocation + memory.size();
    PartialStep& successor = successors.emplace_back(step);
    successor.path.guard = guard;
    successor.pcs.push_back(next);
    return &successor;
  };
  if (PartialStep* held = addSuccessor(holdChoices_[copy], pc))
    held->heldMask |= 1U << base::toIndex(copy);
  step.path.guard = graph.makeAnd(step.path.guard, ~holdChoices_[copy]);
  const Slice::Step& effect = slice_.steps[pc];
  const aig::Literal condition =
      effect.condition == nullptr ? aig::Literal::True
                                  : values_[evaluateCone(*effect.condition, copy, pc, memory)][0];
  for (const bool isTaken : {true, false}) {
    PartialStep* successor =
        addSuccessor(aig::complementIf(condition, !isTaken),
                     isTaken ? program_.code[pc].next : program_.code[pc].otherwise);
    if (successor == nullptr) continue;
    for (const auto& [target, value] : effect.updates) {
      // A ghost variable that records the branch is constant on each.
      successor->path.memory[getSlot(copy, target)] =
          value == effect.condition ? internValue(aig::makeConstantVector(isTaken ? 1 : 0, 1))
                                    : evaluateCone(*value, copy, pc, memory);
    }
  }
}

void ProductBuilder::stepMonitor(const PartialStep& step, automata::AutomatonState state,
                                 aig::Literal guard, Paths& paths) {
  using enum FormulaMonitor::StateKind;
  aig::Graph& graph = circuit_.graph;
  const std::vector<FormulaMonitor::Edge>& edges = monitor_.states[state].edges;
  const std::span<const aig::Literal> results = values_[evaluateMonitor(state, step)];
  std::size_t pcSum = 0;
  for (const Pc pc : step.pcs) pcSum += base::toIndex(pc);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const FormulaMonitor::StateKind kind = monitor_.states[edges[i].target].kind;
    const aig::Literal isTaken =
        kind == AcceptingSink ? aig::Literal::False : graph.makeAnd(guard, results[i]);
    if (isTaken == aig::Literal::False) continue;
    if (kind == RejectingSink || (kind == OddComponent && !mode_.seeksLassos)) {
      bad_ = graph.makeOr(bad_, isTaken);
      continue;
    }
    if (kind == OddComponent)
      priorities_[edges[i].priority] = graph.makeOr(priorities_[edges[i].priority], isTaken);
    Path path{isTaken, step.path.memory};
    path.memory.back() = internValue(results.subspan(edges.size()));
    substituteEqualities(results[i], path.memory);
    mergePath(paths, {pcSum, step.pcs, edges[i].target}, std::move(path));
  }
}

void ProductBuilder::advance() {
  if (pending_.empty()) return endRound();
  budget_.poll();
  ++locationCount_;
  const auto node = pending_.extract(pending_.begin());
  const ProductLocation& location = node.key();
  std::vector<PartialStep> steps{{{aig::Literal::True, node.mapped().memory}}};
  for (const CopyId copy : copies_.getIds()) {
    for (PartialStep& step : std::exchange(steps, {})) {
      budget_.poll();
      stepCopy(std::move(step), copy, location.pcs[base::toIndex(copy)], steps);
    }
  }
  for (const PartialStep& step : steps) {
    budget_.poll();
    stepMonitor(step, location.state, circuit_.graph.makeAnd(node.mapped().guard, step.path.guard),
                endsBlock(program_, copies_, location.pcs, step.pcs) ? arrivals_ : pending_);
  }
}

void ProductBuilder::beginRound() {
  arrivals_.clear();
  priorities_.clear();
  bad_ = aig::Literal::False;
  locationCount_ = 0;
  cutCode_.reserveCodes(cuts_.size() + 1, circuit_);
  for (const auto& [location, cut] : cuts_)
    pending_.emplace(location, Path{cutCode_.makeTest(cut.code, circuit_), cut.start});
  PartialStep start{{aig::Literal::True, initialMemory_}};
  for (const Copy& copy : copies_)
    start.pcs.push_back(copy.mode == Copy::Mode::Shift ? program_.shift
                                                       : program_.code[program_.shift].next);
  stepMonitor(start, automata::kInitialState, cutCode_.makeTest(0, circuit_), pending_);
}

void ProductBuilder::endRound() {
  isComplete_ = true;
  for (const auto& [location, path] : arrivals_) {
    budget_.poll();
    const auto [entry, isNew] = cuts_.try_emplace(location, Cut{cuts_.size() + 1, path.memory});
    Memory widened = widenStart(entry->second.start, path.memory);
    isComplete_ &= !isNew && widened == entry->second.start;
    entry->second.start = std::move(widened);
  }
  if (!isComplete_) beginRound();
}

ProductBuilder::Memory ProductBuilder::widenStart(const Memory& start, const Memory& arrival) {
  Memory widened = start;
  base::HashMap<std::pair<ValueId, ValueId>, std::size_t> firstSlots;
  for (std::size_t slot = 0; slot < start.size(); ++slot) {
    visitCount_ += kVisitsPerTick;
    if (start[slot] == arrival[slot] && isConstantWord(values_[start[slot]])) continue;
    const std::size_t first =
        firstSlots.try_emplace({start[slot], arrival[slot]}, slot).first->second;
    const auto [entry, isNew] = latchWords_.try_emplace(first, ValueId{}, circuit_.latches.size());
    if (isNew) {
      aig::BitVector latches(values_[start[slot]].size());
      for (aig::Literal& latch : latches) latch = circuit_.addLatch();
      entry->second.first = internValue(latches);
    }
    widened[slot] = entry->second.first;
  }
  return widened;
}

bool ProductBuilder::mayBeViolated() const {
  return bad_ != aig::Literal::False || !priorities_.empty();
}

aig::SafetyProblem ProductBuilder::buildProblem() {
  std::vector<std::pair<const Cut*, const Path*>> transitions;
  for (const auto& [location, path] : arrivals_) {
    const auto entry = cuts_.find(location);
    if (entry != cuts_.end() && widenStart(entry->second.start, path.memory) == entry->second.start)
      transitions.emplace_back(&entry->second, &path);
  }
  aig::SafetyProblem problem{.circuit = circuit_, .transition = aig::Literal::False, .bad = bad_};
  aig::Graph& graph = problem.circuit.graph;
  for (const auto& [cut, path] : transitions) {
    budget_.poll();
    cutCode_.addTransition(path->guard, cut->code, problem);
    for (const auto& [slot, latchWord] : latchWords_) {
      if (cut->start[slot] != latchWord.first) continue;
      for (std::size_t i = latchWord.second; const aig::Literal bit : values_[path->memory[slot]]) {
        aig::Literal& next = problem.circuit.latches[i++].next;
        next = graph.makeOr(next, graph.makeAnd(path->guard, bit));
      }
    }
  }
  if (mode_.seeksLassos) {
    std::vector<aig::Literal> latches(circuit_.latches.size());
    std::ranges::transform(circuit_.latches, latches.begin(), &aig::Latch::literal);
    addRejectingLassos(problem, priorities_, {}, latches);
  }
  return problem;
}

std::uint64_t ProductBuilder::getTickCount() const {
  return circuit_.graph.getNodeCount() + visitCount_ / kVisitsPerTick;
}

std::uint64_t ProductBuilder::estimateBytes() const {
  const std::uint64_t pathCount = pending_.size() + arrivals_.size() + cuts_.size();
  return kBytesPerGate * (circuit_.graph.getNodeCount() + values_.size() + calls_.size()) +
         sizeof(aig::Literal) * storedLiteralCount_ +
         (kBytesPerPath + sizeof(ValueId) * initialMemory_.size()) * pathCount;
}

}  // namespace tactus::detail::hyper
