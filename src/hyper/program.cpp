#include "hyper/program.hpp"

#include <algorithm>
#include <bit>

namespace tactus::detail::hyper {

Program::Program() : branchChoice(graph.createVariable()) {
  leaves.getOrGrow(aig::getNode(branchChoice)) = {kBranchBit, true};
}

VariableId Program::addVariable(std::string_view name, std::size_t width,
                                std::size_t elementCount) {
  const VariableId variable = declareVariable(name, width, elementCount);
  while (stateLiterals.size() < owners.size()) {
    const BitId bit = stateLiterals.add(graph.createVariable());
    choiceLiterals.add(graph.createVariable());
    leaves.getOrGrow(aig::getNode(stateLiterals[bit])) = {bit, false};
    leaves.getOrGrow(aig::getNode(choiceLiterals[bit])) = {bit, true};
  }
  return variable;
}

aig::BitVector Program::getLiterals(VariableId variable) const {
  aig::BitVector bits(variables[variable].getBitCount());
  for (std::size_t i = 0; i < bits.size(); ++i)
    bits[i] = stateLiterals[variables[variable].getBit(i)];
  return bits;
}

aig::BitVector Program::bindInput(Instruction& read, VariableId variable, std::size_t count) const {
  read.firstInput = variables[variable].firstBit;
  read.inputCount = count;
  aig::BitVector bits(count);
  for (std::size_t i = 0; i < count; ++i) bits[i] = choiceLiterals[variables[variable].getBit(i)];
  return bits;
}

void Program::addAssignments(Instruction& instruction, VariableId variable,
                             const aig::BitVector& index, const aig::BitVector& value) {
  const Variable& target = variables[variable];
  if (const std::optional<std::uint64_t> element = findConstantValue(index);
      element && !index.empty()) {
    if (*element < target.elementCount)
      instruction.assignments.push_back(
          {target.getWord(static_cast<std::size_t>(*element)), value});
    return;
  }
  for (std::size_t element = 0; element < target.getWordCount(); ++element) {
    if (!index.empty() && static_cast<std::size_t>(std::bit_width(element)) > index.size()) break;
    const aig::Literal isSelected = aig::makeEquality(
        graph, index, aig::makeConstantVector(static_cast<std::int64_t>(element), index.size()));
    aig::BitVector bits(target.width);
    for (std::size_t i = 0; i < bits.size(); ++i) {
      const std::size_t offset = element * target.width + i;
      bits[i] = index.empty()
                    ? value[offset]
                    : graph.makeIte(isSelected, value[i], stateLiterals[target.getBit(offset)]);
    }
    instruction.assignments.push_back({target.getWord(element), std::move(bits)});
  }
}

std::optional<std::uint64_t> findConstantValue(const aig::BitVector& bits) {
  std::uint64_t value = 0;
  for (std::size_t i = bits.size(); i-- > 0;) {
    if (bits[i] > aig::Literal::True || value >> 63U != 0) return std::nullopt;
    value = 2 * value + base::toIndex(bits[i]);
  }
  return value;
}

std::vector<VariableId> findReadVariables(const Program& program, ProgramAgent reader) {
  std::vector<VariableId> variables;
  for (const Instruction& instruction : program.code) {
    if (instruction.kind == Instruction::Kind::Read && instruction.agent == reader)
      variables.push_back(instruction.variable);
  }
  base::makeSet(variables);
  return variables;
}

}  // namespace tactus::detail::hyper
