#include "hyper/slice.hpp"

#include <algorithm>

namespace tactus::detail::hyper {

Slice::Slice(const Program& program, std::span<const Signal> signals, base::Budget& budget)
    : bitIndices(program.words.size()), isInSlice_(program.owners.size()), cones_(program, budget) {
  collectBits(program, signals, budget);
  base::makeSet(bits);
  for (const BitId bit : bits) bitIndices[program.owners[bit]].push_back(program.getBitIndex(bit));
  for (const Instruction& instruction : program.code) {
    Step& step = steps[steps.add({})];
    if (instruction.isBranch()) step.condition = &cones_.getCone(instruction.value);
    for (const auto& [target, value] : instruction.assignments) {
      if (bitIndices[target].empty()) continue;
      budget.poll();
      aig::BitVector sliced(value.size(), aig::Literal::False);
      for (const std::size_t i : bitIndices[target]) sliced[i] = value[i];
      step.updates.push_back({target, &cones_.getCone(sliced)});
    }
    std::ranges::sort(step.updates, {}, &Update::target);
  }
}

// One search of the graph, in which a bit of the state leads to each value that it is assigned.
void Slice::collectBits(const Program& program, std::span<const Signal> signals,
                        base::Budget& budget) {
  std::vector<aig::Literal> pending;
  base::IdVector<WordId, std::vector<const aig::BitVector*>> values(program.words.size());
  for (const Instruction& instruction : program.code) {
    if (instruction.kind == Instruction::Kind::Test) pending.push_back(instruction.value[0]);
    for (const auto& [target, value] : instruction.assignments) values[target].push_back(&value);
  }
  for (const Signal& signal : signals) {
    if (signal.bit != kHeldBit) pending.push_back(program.stateLiterals[signal.bit]);
  }
  std::vector<bool> isVisited(program.graph.getNodeCount());
  isVisited[0] = isVisited[base::toIndex(aig::getNode(program.branchChoice))] = true;
  while (!pending.empty()) {
    budget.poll();
    const aig::NodeId node = aig::getNode(pending.back());
    pending.pop_back();
    if (isVisited[base::toIndex(node)]) continue;
    isVisited[base::toIndex(node)] = true;
    if (program.graph.isGate(node)) {
      base::append(pending, program.graph.getFanins(node));
      continue;
    }
    const BitId bit = bits.emplace_back(program.leaves[node].bit);
    isInSlice_[base::toIndex(bit)] = true;
    for (const aig::BitVector* value : values[program.owners[bit]])
      pending.push_back((*value)[program.getBitIndex(bit)]);
  }
}

const Cone* Slice::findValue(Pc pc, WordId word) const {
  const std::vector<Update>& updates = steps[pc].updates;
  const auto update = std::ranges::lower_bound(updates, word, {}, &Update::target);
  return update != updates.end() && update->target == word ? update->value : nullptr;
}

}  // namespace tactus::detail::hyper
