// Encodes finite-domain variables in binary, with a BDD variable for the current and for the next
// value of each bit.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bdd/manager.hpp"
#include "models/symbolic/symbolic_integer.hpp"
#include "models/symbolic/variable.hpp"

namespace tactus::detail::models {

enum class TimeFrame : std::uint8_t { Current, Next };

struct OrderedBit {
  VariableId variable;
  std::size_t bitIndex;  // 0 for the least significant bit
  // Sets of states do not depend on actions, so sifting them cannot position an action. It stays in
  // one block with a variable of its agent.
  bool isGroupedWithPrevious = false;
};

// The initial variable order. The bit at index n has the BDD variables 2n and 2n + 1.
using BitOrder = std::vector<OrderedBit>;

class Encoding {
 public:
  // `manager` must have no variables yet. It will sift whole variables, and then single bits.
  Encoding(const VariableTable& variables, const BitOrder& order, bdd::Manager& manager);

  [[nodiscard]] bdd::Manager& getManager() const { return *manager_; }
  [[nodiscard]] const Variable& getVariable(VariableId id) const { return (*variables_)[id]; }
  [[nodiscard]] std::size_t getBitCount() const { return bitOwners_.size(); }

  [[nodiscard]] bdd::Bdd encodeBit(VariableId variable, std::size_t bitIndex,
                                   TimeFrame frame = TimeFrame::Current) const {
    return manager_->makeLiteral(getBit(variable, bitIndex, frame));
  }
  [[nodiscard]] SymbolicInteger encodeInteger(VariableId variable, TimeFrame frame) const;
  [[nodiscard]] bdd::Bdd encodeValues(std::span<const VariableValue> variableValues,
                                      TimeFrame frame = TimeFrame::Current) const;
  [[nodiscard]] bdd::Bdd encodeDomain(VariableId variable,
                                      TimeFrame frame = TimeFrame::Current) const;
  [[nodiscard]] bdd::Bdd encodeUnchanged(VariableId variable) const;

  // The result is sorted.
  [[nodiscard]] std::vector<bdd::BddVariable> getBits(std::span<const VariableId> variables,
                                                      TimeFrame frame = TimeFrame::Current) const;
  [[nodiscard]] bdd::Bdd buildVariableCube(std::span<const VariableId> variables,
                                           TimeFrame frame = TimeFrame::Current) const {
    return manager_->makeVariableSet(getBits(variables, frame));
  }
  [[nodiscard]] bdd::BddSubstitution buildRenaming(std::span<const VariableId> variables,
                                                   TimeFrame from, TimeFrame to) const;
  // The model variables on which `bdd` depends, sorted.
  [[nodiscard]] std::vector<VariableId> getSupport(const bdd::Bdd& bdd) const;
  [[nodiscard]] bdd::BddValuation makeZeroValuation() const {
    return bdd::BddValuation(2 * bitOwners_.size());
  }
  [[nodiscard]] std::vector<VariableValue> decodeValues(
      const bdd::BddValuation& values, std::span<const VariableId> variables) const;

 private:
  [[nodiscard]] bdd::BddVariable getBit(VariableId variable, std::size_t bitIndex,
                                        TimeFrame frame) const;

  const VariableTable* variables_;
  bdd::Manager* manager_;
  base::IdVector<VariableId, std::vector<bdd::BddVariable>> bits_;  // least significant first
  std::vector<VariableId> bitOwners_;
};

}  // namespace tactus::detail::models
