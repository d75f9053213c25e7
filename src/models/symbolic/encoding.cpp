#include "models/symbolic/encoding.hpp"

#include <utility>

namespace tactus::detail::models {

Encoding::Encoding(const VariableTable& variables, const BitOrder& order, bdd::Manager& manager)
    : variables_(&variables), manager_(&manager), bits_(variables.size()) {
  // A group has the number of one of its variables, or the index of its first bit.
  base::IdVector<VariableId, std::uint32_t> variableGroups;
  for (const VariableId id : variables.getIds()) variableGroups.add(base::toIndex(id));
  bdd::Grouping byVariable;
  bdd::Grouping byBit;
  for (const auto [variable, bitIndex, isGroupedWithPrevious] : order) {
    bits_[variable].resize(variables[variable].getBitWidth());
    bits_[variable][bitIndex] = manager.createVariable();
    manager.createVariable();
    bitOwners_.push_back(variable);
    if (isGroupedWithPrevious) variableGroups[variable] = byVariable.back();
    byVariable.insert(byVariable.end(), 2, variableGroups[variable]);
    const auto bitGroup =
        isGroupedWithPrevious ? byBit.back() : static_cast<std::uint32_t>(byBit.size());
    byBit.insert(byBit.end(), 2, bitGroup);
  }
  manager.setGroupings({std::move(byVariable), std::move(byBit)});
}

SymbolicInteger Encoding::encodeInteger(VariableId variable, TimeFrame frame) const {
  SymbolicInteger number{getVariable(variable).minValue};
  for (std::size_t bitIndex = 0; bitIndex < bits_[variable].size(); ++bitIndex)
    number.bits.push_back(encodeBit(variable, bitIndex, frame));
  return number;
}

bdd::BddSubstitution Encoding::buildRenaming(std::span<const VariableId> variables, TimeFrame from,
                                             TimeFrame to) const {
  bdd::BddAssignments assignments;
  for (const VariableId variable : variables) {
    for (std::size_t bitIndex = 0; bitIndex < bits_[variable].size(); ++bitIndex)
      assignments.emplace_back(getBit(variable, bitIndex, from), encodeBit(variable, bitIndex, to));
  }
  return {*manager_, std::move(assignments)};
}

bdd::Bdd Encoding::encodeValues(std::span<const VariableValue> variableValues,
                                TimeFrame frame) const {
  std::vector<bdd::BddLiteral> literals;
  for (const auto [variable, value] : variableValues) {
    for (std::size_t bitIndex = 0; bitIndex < bits_[variable].size(); ++bitIndex)
      literals.push_back({getBit(variable, bitIndex, frame), (value >> bitIndex) % 2 != 0});
  }
  return manager_->makeCube(std::move(literals));
}

bdd::Bdd Encoding::encodeDomain(VariableId variable, TimeFrame frame) const {
  const SymbolicInteger number = encodeInteger(variable, frame);
  return number.encodeLess(number.offset + (getVariable(variable).domainSize - 1) + 1);
}

bdd::Bdd Encoding::encodeUnchanged(VariableId variable) const {
  bdd::Bdd unchanged(true);
  for (std::size_t bitIndex = 0; bitIndex < bits_[variable].size(); ++bitIndex)
    unchanged -= encodeBit(variable, bitIndex) ^ encodeBit(variable, bitIndex, TimeFrame::Next);
  return unchanged;
}

bdd::BddVariable Encoding::getBit(VariableId variable, std::size_t bitIndex,
                                  TimeFrame frame) const {
  return bdd::BddVariable{base::toIndex(bits_[variable][bitIndex]) + base::toIndex(frame)};
}

std::vector<bdd::BddVariable> Encoding::getBits(std::span<const VariableId> variables,
                                                TimeFrame frame) const {
  std::vector<bdd::BddVariable> bits;
  for (const VariableId variable : variables) {
    for (std::size_t bitIndex = 0; bitIndex < bits_[variable].size(); ++bitIndex)
      bits.push_back(getBit(variable, bitIndex, frame));
  }
  base::makeSet(bits);
  return bits;
}

std::vector<VariableId> Encoding::getSupport(const bdd::Bdd& bdd) const {
  std::vector<VariableId> variables;
  for (const bdd::BddVariable bit : bdd.computeSupport())
    variables.push_back(bitOwners_[base::toIndex(bit) / 2]);
  base::makeSet(variables);
  return variables;
}

std::vector<VariableValue> Encoding::decodeValues(const bdd::BddValuation& values,
                                                  std::span<const VariableId> variables) const {
  std::vector<VariableValue> variableValues;
  for (const VariableId variable : variables) {
    std::uint64_t value = 0;
    for (std::size_t bitIndex = bits_[variable].size(); bitIndex-- > 0;)
      value = 2 * value + (values[base::toIndex(bits_[variable][bitIndex])] ? 1 : 0);
    variableValues.push_back({variable, value});
  }
  return variableValues;
}

}  // namespace tactus::detail::models
