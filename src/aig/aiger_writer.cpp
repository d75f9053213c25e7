// Numbers the inputs, latches and gates consecutively, as the binary format requires.
#include <algorithm>
#include <string>
#include <vector>

#include "aig/aiger.hpp"

namespace tactus::detail::aig {
namespace {

class AigerWriter {
 public:
  AigerWriter(const Circuit& circuit, AigerFormat format)
      : circuit_(circuit),
        isBinary_(format == AigerFormat::Binary),
        gates_(circuit.graph.listGates(circuit.listRoots())),
        numbering_(circuit.graph) {
    for (const Signal& input : circuit.inputs) assignNumber(input.literal);
    for (const Latch& latch : circuit.latches) assignNumber(latch.literal);
    for (const NodeId gate : gates_) assignNumber(makeLiteral(gate));
  }

  std::string writeCircuit() && {
    writeHeader();
    if (!isBinary_) writeSignals(circuit_.inputs);
    for (const Latch& latch : circuit_.latches) writeLatch(latch);
    writeSignals(circuit_.outputs);
    writeSignals(circuit_.badStates);
    writeSignals(circuit_.constraints);
    for (const JusticeProperty& property : circuit_.justice) writeLine({property.literals.size()});
    for (const JusticeProperty& property : circuit_.justice) {
      for (const Literal literal : property.literals) writeLine({getNumber(literal)});
    }
    writeSignals(circuit_.fairness);
    for (const NodeId gate : gates_) writeGate(gate);
    writeSymbols('i', circuit_.inputs);
    writeSymbols('l', circuit_.latches);
    writeSymbols('o', circuit_.outputs);
    writeSymbols('b', circuit_.badStates);
    writeSymbols('c', circuit_.constraints);
    writeSymbols('j', circuit_.justice);
    writeSymbols('f', circuit_.fairness);
    return std::move(text_);
  }

 private:
  void assignNumber(Literal literal) {
    numbering_.setImage(literal, makeLiteral(base::toId<NodeId>(++variableCount_)));
  }
  [[nodiscard]] std::size_t getNumber(Literal literal) const {
    return base::toIndex(numbering_[literal]);
  }

  void writeLine(const std::vector<std::size_t>& numbers) {
    for (const std::size_t number : numbers) text_.append(std::to_string(number)).push_back(' ');
    text_.back() = '\n';
  }

  void writeHeader() {
    constexpr std::size_t kMandatoryCount = 5;
    std::vector<std::size_t> counts{variableCount_,
                                    circuit_.inputs.size(),
                                    circuit_.latches.size(),
                                    circuit_.outputs.size(),
                                    gates_.size(),
                                    circuit_.badStates.size(),
                                    circuit_.constraints.size(),
                                    circuit_.justice.size(),
                                    circuit_.fairness.size()};
    while (counts.size() > kMandatoryCount && counts.back() == 0) counts.pop_back();
    text_ = isBinary_ ? "aig " : "aag ";
    writeLine(counts);
  }

  void writeSignals(const std::vector<Signal>& signals) {
    for (const Signal& signal : signals) writeLine({getNumber(signal.literal)});
  }

  void writeLatch(const Latch& latch) {
    std::vector<std::size_t> numbers;
    if (!isBinary_) numbers.push_back(getNumber(latch.literal));
    numbers.push_back(getNumber(latch.next));
    if (latch.reset != ResetValue::Zero)
      numbers.push_back(latch.reset == ResetValue::One ? 1 : getNumber(latch.literal));
    writeLine(numbers);
  }

  void writeGate(NodeId gate) {
    const auto [left, right] = circuit_.graph.getFanins(gate);
    const std::size_t number = getNumber(makeLiteral(gate));
    const std::size_t greater = std::max(getNumber(left), getNumber(right));
    const std::size_t lesser = std::min(getNumber(left), getNumber(right));
    if (!isBinary_) return writeLine({number, greater, lesser});
    for (std::size_t delta : {number - greater, greater - lesser}) {
      for (; delta >= 0x80U; delta >>= 7U) text_.push_back(static_cast<char>(delta | 0x80U));
      text_.push_back(static_cast<char>(delta));
    }
  }

  template <class Item>
  void writeSymbols(char kind, const std::vector<Item>& items) {
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (!items[i].name.empty()) text_ += kind + std::to_string(i) + ' ' + items[i].name + '\n';
    }
  }

  const Circuit& circuit_;
  bool isBinary_;
  std::vector<NodeId> gates_;
  NodeMap numbering_;
  std::size_t variableCount_ = 0;
  std::string text_;
};

}  // namespace

std::string writeAiger(const Circuit& circuit, AigerFormat format) {
  return AigerWriter(circuit, format).writeCircuit();
}

}  // namespace tactus::detail::aig
