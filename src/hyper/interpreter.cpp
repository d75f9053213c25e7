#include "hyper/interpreter.hpp"

#include <array>

namespace tactus::detail::hyper {

Interpreter::Interpreter(ConeCache& cones, Copy::Mode mode)
    : cones_(cones),
      program_(cones.getProgram()),
      pc_(mode == Copy::Mode::Shift ? program_.shift : program_.code[program_.shift].next),
      memory_(program_.owners.size()),
      values_(program_.graph.getNodeCount()) {}

Bits Interpreter::evaluateWord(std::span<const aig::Literal> word, const GetChoice& getChoice) {
  const Cone& cone = cones_.getCone(word);
  const auto getValue = [&](aig::Literal literal) {
    return (values_[aig::getNode(literal)] ^ base::toIndex(literal)) & 1U;
  };
  for (const aig::NodeId node : cone.leaves) {
    const auto [bit, isChoice] = program_.leaves[node];
    const bool isSet = isChoice ? getChoice(bit) : getBit(bit);
    values_[node] = isSet ? 1 : 0;
  }
  for (const aig::NodeId gate : cone.gates) {
    const auto [left, right] = program_.graph.getFanins(gate);
    values_[gate] = static_cast<std::uint8_t>(getValue(left) & getValue(right));
  }
  evaluatedNodeCount_ += cone.gates.size() + cone.leaves.size() + word.size();
  Bits bits(word.size());
  for (std::size_t i = 0; i < word.size(); ++i) bits[i] = getValue(word[i]) != 0;
  return bits;
}

HyperPlay::Step Interpreter::describeStep(const GetChoice& getChoice) {
  using enum HyperPlay::Step::Kind;
  constexpr std::array kStepKinds{Assign,   Read,  Output,     Test, Choose,
                                  Finished, Shift, Declassify, Call};
  const Instruction& instruction = program_.code[pc_];
  HyperPlay::Step step{kStepKinds[base::toIndex(instruction.kind)], instruction.line,
                       instruction.text};
  step.value = evaluateWord(instruction.value, getChoice);
  if (instruction.isWrite()) step.variable = program_.names[instruction.variable];
  if (!instruction.index.empty())
    step.variable += "[" + formatIndex(evaluateWord(instruction.index, getChoice)) + "]";
  return step;
}

void Interpreter::executeStep(const GetChoice& getChoice) {
  const Instruction& instruction = program_.code[pc_];
  const bool isTaken = !instruction.isBranch() || evaluateWord(instruction.value, getChoice)[0];
  std::vector<Bits> values;
  values.reserve(instruction.assignments.size());
  for (const Assignment& assignment : instruction.assignments)
    values.push_back(evaluateWord(assignment.bits, getChoice));
  for (std::size_t k = 0; k < values.size(); ++k) {
    for (std::size_t i = 0; i < values[k].size(); ++i)
      memory_[base::toIndex(program_.getBit(instruction.assignments[k].target, i))] = values[k][i];
  }
  pc_ = isTaken ? instruction.next : instruction.otherwise;
}

std::vector<std::pair<std::string, Bits>> Interpreter::listObservedValues(
    const base::IdVector<logic::AtomId, Signal>& signals, CopyId copy) const {
  std::vector<std::pair<std::string, Bits>> values;
  for (const VariableId id : listObservedVariables(program_, signals, copy)) {
    const Program::Variable& variable = program_.variables[id];
    Bits& bits = values.emplace_back(program_.names[id], Bits(variable.getBitCount())).second;
    for (std::size_t i = 0; i < bits.size(); ++i) bits[i] = getBit(variable.getBit(i));
  }
  return values;
}

std::string formatIndex(const Bits& index) {
  aig::BitVector bits;
  bits.reserve(index.size());
  for (const bool bit : index) bits.push_back(aig::complementIf(aig::Literal::False, bit));
  const std::optional<std::uint64_t> value = findConstantValue(bits);
  return value ? std::to_string(*value) : "2^64 or more";
}

}  // namespace tactus::detail::hyper
