// Reads the sections of an AIGER file with its own literals, and then translates those to the
// literals of a graph. The ASCII format may list gates in any order.
#include <algorithm>
#include <array>
#include <charconv>
#include <format>
#include <string>
#include <utility>
#include <vector>

#include "aig/aiger.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::aig {
namespace {

class AigerReader {
 public:
  AigerReader(std::string_view text, base::Budget& budget)
      : text_(text::stripByteOrderMark(text)), rest_(text_), budget_(budget) {}

  Circuit readCircuit() {
    const Header header = readHeader();
    for (std::uint32_t i = 0; i < header.inputCount; ++i) {
      if (!isBinary_) beginLine("an input");
      defineVariable(takeNewLiteral(), {.image = circuit_.addInput({})});
    }
    for (std::uint32_t i = 0; i < header.latchCount; ++i) readLatch();
    readSignals(circuit_.outputs, header.outputCount, "an output");
    readSignals(circuit_.badStates, header.badStateCount, "a bad state property");
    readSignals(circuit_.constraints, header.constraintCount, "a constraint");
    readJustice(header.justiceCount);
    readSignals(circuit_.fairness, header.fairnessCount, "a fairness constraint");
    for (std::uint32_t i = 0; i < header.gateCount; ++i) readGate();
    readSymbols();
    translateLiterals();
    return std::move(circuit_);
  }

 private:
  struct Header {
    std::uint32_t maxVariable, inputCount, latchCount, outputCount, gateCount;
    std::uint32_t badStateCount, constraintCount, justiceCount, fairnessCount;
  };
  // A literal of the file.
  struct Occurrence {
    std::uint32_t literal = 0;
    std::size_t offset = 0;
  };
  struct Definition {
    enum class Status : std::uint8_t { Pending, InProgress, Translated };
    Literal image = Literal::False;
    Status status = Status::Translated;
    std::array<Occurrence, 2> fanins = {};
  };

  [[noreturn]] void fail(std::string message, std::size_t offset) const {
    throw text::InputError(std::move(message), text_, offset);
  }
  [[nodiscard]] std::size_t getOffset(std::string_view span) const {
    return static_cast<std::size_t>(span.data() - text_.data());
  }

  [[noreturn]] void failExpecting(std::string_view expected) const {
    fail(std::format("expected {}, found {}", expected,
                     line_.empty() ? "the end of the line"
                                   : std::format("'{}'", text::abbreviateText(line_))),
         getOffset(line_));
  }

  void finishLine() const {
    if (!line_.empty()) failExpecting("the end of the line");
  }

  void beginLine(std::string_view expected) {
    budget_.poll();
    finishLine();
    if (rest_.empty()) {
      fail(std::format("expected {}, as the header declares, found the end of the file", expected),
           text_.size());
    }
    line_ = text::stripLeadingSpaces(text::takeLine(rest_));
  }

  std::uint32_t takeNumber(std::string_view description, std::size_t maxValue) {
    std::uint64_t number = maxValue + 1;
    const char* const end = std::from_chars(line_.data(), line_.data() + line_.size(), number).ptr;
    if (end == line_.data()) failExpecting(description);
    if (number > maxValue) failExpecting(std::format("{} up to {}", description, maxValue));
    line_ = text::stripLeadingSpaces({end, line_.data() + line_.size()});
    return static_cast<std::uint32_t>(number);
  }

  Occurrence takeLiteral() {
    const std::size_t offset = getOffset(line_);
    return {takeNumber("a literal", 2 * maxVariable_ + 1), offset};
  }

  // The literal that an input, a latch or a gate defines. The binary format leaves it implicit.
  Occurrence takeNewLiteral() {
    if (isBinary_) return {static_cast<std::uint32_t>(2 * definitions_.size()), getOffset(rest_)};
    return takeLiteral();
  }

  void defineVariable(Occurrence defined, const Definition& definition) {
    budget_.poll();
    if (defined.literal < 2 || defined.literal % 2 != 0) {
      fail(std::format("expected an even literal from 2 up, found {}", defined.literal),
           defined.offset);
    }
    if (!definitions_.emplace(defined.literal / 2, definition).second)
      fail(std::format("literal {} is defined twice", defined.literal), defined.offset);
  }

  Header readHeader() {
    line_ = text::takeLine(rest_);
    if (!hasAigerHeader(text_)) failExpecting("the AIGER header 'aag M I L O A'");
    isBinary_ = line_.starts_with("aig");
    line_ = text::stripLeadingSpaces(line_.substr(3));
    Header header{};
    for (std::uint32_t* count : {&header.maxVariable, &header.inputCount, &header.latchCount,
                                 &header.outputCount, &header.gateCount}) {
      *count = count == &header.inputCount
                   ? takeNumber("a number of inputs", kMaxAigerInputs)
                   : takeNumber("a number of the header 'M I L O A'", kMaxAigerVariables);
    }
    for (std::uint32_t* count : {&header.badStateCount, &header.constraintCount,
                                 &header.justiceCount, &header.fairnessCount}) {
      if (!line_.empty()) *count = takeNumber("a number of properties", kMaxAigerVariables);
    }
    maxVariable_ = header.maxVariable;
    const std::size_t definedCount = header.inputCount + header.latchCount + header.gateCount;
    if (isBinary_ ? maxVariable_ != definedCount : maxVariable_ < definedCount) {
      fail(std::format("the header has M = {}, but its inputs, latches and gates are {}",
                       maxVariable_, definedCount),
           0);
    }
    return header;
  }

  void readLatch() {
    beginLine("a latch");
    const Occurrence current = takeNewLiteral();
    rootOccurrences_.push_back(takeLiteral());
    const Occurrence reset = line_.empty() ? Occurrence{} : takeLiteral();
    if (reset.literal > 1 && reset.literal != current.literal) {
      fail(std::format("expected the reset value 0, 1 or {}, found {}", current.literal,
                       reset.literal),
           reset.offset);
    }
    defineVariable(
        current,
        {.image = circuit_.addLatch(static_cast<ResetValue>(std::min(reset.literal, 2U)))});
  }

  void readRoot(std::string_view expected) {
    beginLine(expected);
    rootOccurrences_.push_back(takeLiteral());
  }

  void readSignals(std::vector<Signal>& signals, std::size_t count, std::string_view expected) {
    for (std::size_t i = 0; i < count; ++i) readRoot(expected);
    signals.resize(count);
  }

  void readJustice(std::size_t count) {
    std::vector<std::size_t> sizes;
    while (sizes.size() < count) {
      beginLine("the size of a justice property");
      sizes.push_back(takeNumber("a number of literals", kMaxAigerVariables));
    }
    for (const std::size_t size : sizes) {
      for (std::size_t i = 0; i < size; ++i) readRoot("a literal of a justice property");
      circuit_.justice.push_back({std::vector<Literal>(size)});
    }
  }

  // The difference of `literal` and the next number, which has 7 bits in each byte.
  Occurrence takeDelta(std::uint32_t literal) {
    const std::size_t offset = getOffset(rest_);
    std::uint64_t delta = 0;
    for (unsigned shift = 0; shift < 32 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<unsigned char>(rest_.front());
      rest_.remove_prefix(1);
      delta |= std::uint64_t{byte & 0x7FU} << shift;
      if (delta > literal) break;
      if (byte < 0x80U) return {literal - static_cast<std::uint32_t>(delta), offset};
    }
    throw text::InputError(
        std::format("the binary gate at byte {} is truncated or invalid", offset));
  }

  void readGate() {
    if (isBinary_) {
      finishLine();
    } else {
      beginLine("an AND gate");
    }
    const Occurrence gate = takeNewLiteral();
    const Occurrence left = isBinary_ ? takeDelta(gate.literal) : takeLiteral();
    const Occurrence right = isBinary_ ? takeDelta(left.literal) : takeLiteral();
    defineVariable(gate, {.status = Definition::Status::Pending, .fanins = {left, right}});
    gateOccurrences_.push_back(gate);
  }

  template <class Item>
  void readSymbol(std::vector<Item>& items) {
    const std::string_view start = line_;
    line_.remove_prefix(1);
    const std::size_t index = takeNumber("the index of a symbol", kMaxAigerVariables);
    if (index >= items.size()) {
      fail(std::format("symbol {}{} is out of range: the header declares {} of its kind", start[0],
                       index, items.size()),
           getOffset(start));
    }
    if (!items[index].name.empty())
      fail(std::format("symbol {}{} is defined twice", start[0], index), getOffset(start));
    if (line_.empty()) failExpecting("a name");
    items[index].name = line_.substr(0, line_.find_last_not_of(" \t") + 1);
    line_ = {};
  }

  void readSymbols() {
    while (!rest_.empty()) {
      beginLine("a symbol");
      if (line_.empty()) continue;
      const bool hasIndex = line_.size() > 1 && line_[1] >= '0' && line_[1] <= '9';
      if (line_[0] == 'c' && !hasIndex) return;
      switch (line_[0]) {
        case 'i': readSymbol(circuit_.inputs); break;
        case 'l': readSymbol(circuit_.latches); break;
        case 'o': readSymbol(circuit_.outputs); break;
        case 'b': readSymbol(circuit_.badStates); break;
        case 'c': readSymbol(circuit_.constraints); break;
        case 'j': readSymbol(circuit_.justice); break;
        case 'f': readSymbol(circuit_.fairness); break;
        default: failExpecting("a symbol such as 'i0 name', or the 'c' that starts the comments");
      }
    }
    finishLine();
  }

  Definition& getDefinition(Occurrence occurrence) {
    const auto entry = definitions_.find(occurrence.literal / 2);
    if (entry == definitions_.end()) {
      fail(std::format("literal {} is no input, latch or gate", occurrence.literal),
           occurrence.offset);
    }
    return entry->second;
  }

  Literal getImage(Occurrence occurrence) {
    return complementIf(getDefinition(occurrence).image, occurrence.literal % 2 != 0);
  }

  void translateGate(Occurrence root) {
    using enum Definition::Status;
    std::vector<Definition*> stack{&getDefinition(root)};
    while (!stack.empty() && stack.back()->status != Translated) {
      budget_.poll();
      Definition& gate = *stack.back();
      gate.status = InProgress;
      const auto [left, right] = gate.fanins;
      const Occurrence fanin = getDefinition(left).status == Translated ? right : left;
      Definition& definition = getDefinition(fanin);
      if (definition.status == InProgress)
        fail(std::format("gate {} depends on itself", fanin.literal & ~1U), fanin.offset);
      if (definition.status == Pending) {
        stack.push_back(&definition);
        continue;
      }
      gate.image = circuit_.graph.makeAnd(getImage(left), getImage(right));
      gate.status = Translated;
      stack.pop_back();
    }
  }

  void translateLiterals() {
    for (const Occurrence gate : gateOccurrences_) translateGate(gate);
    auto root = rootOccurrences_.begin();
    for (Latch& latch : circuit_.latches) latch.next = getImage(*root++);
    for (auto* signals : {&circuit_.outputs, &circuit_.badStates, &circuit_.constraints}) {
      for (Signal& signal : *signals) signal.literal = getImage(*root++);
    }
    for (JusticeProperty& property : circuit_.justice) {
      for (Literal& literal : property.literals) literal = getImage(*root++);
    }
    for (Signal& signal : circuit_.fairness) signal.literal = getImage(*root++);
  }

  std::string_view text_;
  std::string_view rest_;  // after the current line
  std::string_view line_;  // the unread part of the current line
  base::Budget& budget_;
  bool isBinary_ = false;
  std::size_t maxVariable_ = 0;
  base::HashMap<std::uint32_t, Definition> definitions_{{0, Definition{}}};  // by variable
  std::vector<Occurrence> rootOccurrences_;
  std::vector<Occurrence> gateOccurrences_;
  Circuit circuit_;
};

}  // namespace

bool hasAigerHeader(std::string_view text) {
  text = text::stripByteOrderMark(text);
  return (text.starts_with("aag") || text.starts_with("aig")) && text.size() > 3 &&
         (text[3] == ' ' || text[3] == '\t');
}

Circuit readAiger(std::string_view text, base::Budget& budget) {
  return AigerReader(text, budget).readCircuit();
}

}  // namespace tactus::detail::aig
