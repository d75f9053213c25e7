#include "models/symbolic/bit_order_builder.hpp"

#include <algorithm>
#include <map>
#include <vector>

namespace tactus::detail::models {
namespace {

// A relation on k integers of w bits has about 2^k nodes if they are interleaved, and 2^w if not.
// So they are interleaved if w exceeds k, clamped to these bounds.
constexpr std::size_t kMinInterleavingThreshold = 4;
constexpr std::size_t kMaxInterleavingThreshold = 10;

}  // namespace

BitOrderBuilder::BitOrderBuilder(const VariableTable& variables)
    : variables_(variables), linked_(variables.size()) {
  for (const Variable& variable : variables) ordering_.addVariable(variable.getBitWidth());
}

void BitOrderBuilder::addHyperedge(std::span<const VariableId> variables, double weightFactor) {
  std::vector<std::size_t> numbers(variables.size());
  std::ranges::transform(variables, numbers.begin(), base::toIndex<VariableId>);
  ordering_.addHyperedge(numbers, weightFactor);
}

BitOrder BitOrderBuilder::buildOrder(base::Budget& budget) {
  std::vector<VariableId> sequence;
  for (const std::size_t number : ordering_.computeOrder(budget))
    sequence.push_back(base::toId<VariableId>(number));
  std::map<std::size_t, std::vector<VariableId>> classes;
  for (const VariableId variable : sequence)
    classes[linked_.find_set(base::toIndex(variable))].push_back(variable);
  BitOrder order;
  for (const VariableId variable : sequence) {
    const std::vector<VariableId>& linked = classes[linked_.find_set(base::toIndex(variable))];
    if (getMaxBitWidth(linked) <=
        std::clamp(linked.size(), kMinInterleavingThreshold, kMaxInterleavingThreshold))
      appendInterleavedBits({&variable, 1}, order);
    else if (variable == linked[0])
      appendInterleavedBits(linked, order);
  }
  return order;
}

std::size_t BitOrderBuilder::getMaxBitWidth(std::span<const VariableId> variables) const {
  std::size_t width = 0;
  for (const VariableId variable : variables)
    width = std::max(width, variables_[variable].getBitWidth());
  return width;
}

void BitOrderBuilder::appendInterleavedBits(std::span<const VariableId> variables,
                                            BitOrder& order) const {
  for (std::size_t bitIndex = getMaxBitWidth(variables); bitIndex-- > 0;) {
    for (const VariableId variable : variables) {
      if (bitIndex < variables_[variable].getBitWidth()) order.push_back({variable, bitIndex});
    }
  }
}

}  // namespace tactus::detail::models
