#include "hyper/word_comparison.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <format>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/bottom_up.hpp"
#include "logic/normal_form.hpp"
#include "text/input_error.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::hyper {
namespace {

// A mask has three digits of this base. The first is decimal, so that no unquoted atom is a mask.
constexpr std::string_view kMaskDigits =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
constexpr std::size_t kMaxComparisons = 30'000;

// Identifiers, joined by dots.
std::string_view getDottedName(std::string_view text) {
  std::size_t length = text::getLeadingIdentifier(text).size();
  while (length > 0 && text.substr(length).starts_with('.')) {
    const std::size_t partLength = text::getLeadingIdentifier(text.substr(length + 1)).size();
    if (partLength == 0) break;
    length += 1 + partLength;
  }
  return text.substr(0, length);
}

// Removes a relation from the start of `rest`, and returns it in ASCII, or else "".
std::string_view takeRelation(std::string_view& rest) {
  static constexpr auto kSpellings =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"<->", ""},
                                                                    {"<-->", ""},
                                                                    {"<=>", ""},
                                                                    {"<==>", ""},
                                                                    {"<>", ""},
                                                                    {"<<", ""},
                                                                    {">>", ""},
                                                                    {"==>", ""},
                                                                    {"=>", ""},
                                                                    {"==", "=="},
                                                                    {"!=", "!="},
                                                                    {"<=", "<="},
                                                                    {">=", ">="},
                                                                    {"<", "<"},
                                                                    {">", ">"},
                                                                    {"=", "=="},
                                                                    {"≠", "!="},
                                                                    {"≤", "<="},
                                                                    {"≥", ">="}});
  for (const auto& [spelling, relation] : kSpellings) {
    if (!rest.starts_with(spelling)) continue;
    if (!relation.empty()) rest = text::stripLeadingSpaces(rest.substr(spelling.size()));
    return relation;
  }
  return {};
}

class ComparisonReader {
 public:
  ComparisonReader(std::string_view text, const VariableTable& table, HyperFormula& formula,
                   base::Budget& budget)
      : maskedText(text),
        text_(text),
        table_(table),
        formula_(formula),
        formulas_(formula.formulas),
        budget_(budget) {}

  void maskComparisons(std::string_view rest) {
    while (!rest.empty()) {
      budget_.poll();
      if (rest.starts_with('#')) {
        text::takeLine(rest);
      } else if (const std::string_view name = getDottedName(rest); name.empty()) {
        rest.remove_prefix(1);
      } else if (!tryMaskComparison(rest)) {
        rest.remove_prefix(name.size());
      }
    }
  }

  std::string maskedText;
  base::HashMap<logic::FormulaId, logic::FormulaId> comparisons;  // by the atom of the mask

 private:
  struct OperandText {
    std::string_view name;  // with a minus sign
    std::vector<std::string_view> selectors = {};
    std::size_t nextCount = 0;
  };
  struct Operand {
    std::vector<logic::FormulaId> bits;
    bool isInteger = false;
    bool isNumber = false;
  };

  [[noreturn]] void fail(std::string message, std::string_view sourceSpan) const {
    throw text::InputError(std::move(message), text_, sourceSpan);
  }

  static OperandText takeOperand(std::string_view& rest) {
    const std::size_t signLength = rest.starts_with('-') ? 1 : 0;
    OperandText operand{rest.substr(0, signLength + getDottedName(rest.substr(signLength)).size())};
    rest.remove_prefix(operand.name.size());
    while (rest.starts_with('[')) {
      const std::size_t end = rest.find_first_not_of("0123456789: ", 1);
      if (end == std::string_view::npos || rest[end] != ']') break;
      operand.selectors.push_back(rest.substr(1, end - 1));
      rest.remove_prefix(end + 1);
    }
    return operand;
  }

  [[nodiscard]] bool hasPath(std::string_view name) const {
    return std::any_of(formula_.copies.begin(), formula_.copies.end(),
                       [&](const Copy& copy) { return name.ends_with("_" + copy.path); });
  }

  bool tryMaskComparison(std::string_view& rest) {
    std::string_view end = rest;
    const OperandText left = takeOperand(end);
    std::string_view afterRelation = text::stripLeadingSpaces(end);
    const std::string_view relationSpan = afterRelation;
    const std::string_view relation = takeRelation(afterRelation);
    logic::FormulaId comparison = logic::kTrue;
    if (relation.empty()) {
      if (!hasPath(left.name) || (left.selectors.empty() && !left.name.contains('.'))) return false;
      const Operand condition = resolveOperand(left);
      if (condition.bits.size() != 1)
        fail(std::format("this has {} bits; compare it, as in x_p != 0", condition.bits.size()),
             left.name);
      comparison = condition.bits[0];
    } else {
      std::size_t nextCount = 0;
      for (end = afterRelation; getDottedName(end) == "X"; ++nextCount)
        end = text::stripLeadingSpaces(end.substr(1));
      OperandText right = takeOperand(end);
      right.nextCount = nextCount;
      // Definitions and iterations of the common grammar have these symbols too.
      const bool isDefinition = relationSpan.starts_with('=') && !relationSpan.starts_with("==");
      const bool lacksPath =
          relation.size() == 2 && relation[0] != '<' && table_.names.find(left.name);
      if (!hasPath(left.name) && (isDefinition || (!lacksPath && !hasPath(right.name))))
        return false;
      Operand leftOperand = resolveOperand(left);
      comparison =
          compareOperands(relation, std::move(leftOperand), resolveOperand(right), relationSpan);
    }
    maskSpan({rest.data(), end.data()}, comparison);
    rest = end;
    return true;
  }

  void maskSpan(std::string_view span, logic::FormulaId comparison) {
    const std::size_t number =
        maskNumbers_.try_emplace(comparison, maskNumbers_.size()).first->second;
    if (number == kMaxComparisons)
      fail(std::format("the limit is {} different comparisons", kMaxComparisons), span);
    const std::size_t radix = kMaskDigits.size();
    const std::string name{kMaskDigits[number / radix / radix], kMaskDigits[number / radix % radix],
                           kMaskDigits[number % radix]};
    comparisons[makeSignalAtom(name, {CopyId{0}, kHeldBit})] = comparison;
    maskedText.replace(
        static_cast<std::size_t>(span.data() - text_.data()), span.size(),
        std::format("\"{}\"{}", name, std::string(span.size() - name.size() - 2, ' ')));
  }

  logic::FormulaId makeSignalAtom(const std::string& name, Signal signal) {
    const logic::FormulaId atom = formulas_.makeAtom(name);
    formula_.signals.getOrGrow(formulas_.getAtom(atom)) = signal;
    return atom;
  }

  [[nodiscard]] std::optional<Operand> resolveConstant(std::string_view name) const {
    const bool isNegative = name.starts_with('-');
    std::optional<std::vector<bool>> bits = parseNumberLiteral(name.substr(isNegative ? 1 : 0));
    if (const std::optional<SymbolId> symbol = table_.symbols.find(name))
      bits = parseNumberLiteral(std::to_string(kFirstSymbolCode + base::toIndex(*symbol)));
    if (const std::string word = text::toLowerCase(name); word == "true" || word == "false")
      bits = std::vector(1, word == "true");
    if (!bits) return std::nullopt;
    bits->push_back(false);
    Operand constant{.bits = {}, .isInteger = true, .isNumber = true};
    // Negation in two's complement flips each bit above the lowest that is set.
    for (bool isFlipped = false; const bool bit : *bits) {
      constant.bits.push_back(bit != isFlipped ? logic::kTrue : logic::kFalse);
      isFlipped |= isNegative && bit;
    }
    return constant;
  }

  [[nodiscard]] std::pair<CopyId, VariableId> resolveName(std::string_view name) const {
    std::vector<std::pair<CopyId, VariableId>> matches;
    std::string message =
        name.empty() ? "expected a number, or a variable with its path"
                     : std::format("'{}' names no path; a word is like x_{}",
                                   text::abbreviateText(name), formula_.copies[CopyId{0}].path);
    for (const CopyId copy : formula_.copies.getIds()) {
      const std::string suffix = "_" + formula_.copies[copy].path;
      if (!name.ends_with(suffix)) continue;
      const std::string_view stem = name.substr(0, name.size() - suffix.size());
      if (const std::optional<VariableId> variable = table_.names.find(stem)) {
        matches.emplace_back(copy, *variable);
        message = std::format("'{}' fits two paths; rename one", text::abbreviateText(name));
      } else if (matches.empty()) {
        message = text::formatUnknownName("variable", stem, table_.names);
      }
    }
    if (matches.size() != 1) fail(std::move(message), name);
    return matches[0];
  }

  // The first and the number of the items that `selector` takes of `count`.
  [[nodiscard]] std::pair<std::size_t, std::size_t> parseSelector(std::string_view selector,
                                                                  std::size_t count) const {
    const auto parseIndex = [&](std::string_view digits) {
      std::size_t index = count;
      digits = text::stripLeadingSpaces(digits);
      const char* const end =
          std::from_chars(digits.data(), digits.data() + digits.size(), index).ptr;
      const bool isWhole = text::stripLeadingSpaces({end, digits.data() + digits.size()}).empty();
      return isWhole ? index : count;
    };
    const std::size_t colon = selector.find(':');
    const std::size_t high = parseIndex(selector.substr(0, colon));
    const std::size_t low = parseIndex(selector.substr(colon + 1));
    if (high >= count || low > high)
      fail(std::format("expected an index up to {0}, or a slice such as {0}:0", count - 1),
           selector);
    return {low, high - low + 1};
  }

  Operand resolveOperand(const OperandText& operand) {
    if (std::optional<Operand> constant = resolveConstant(operand.name);
        constant && operand.selectors.empty())
      return std::move(*constant);
    const auto [copy, id] = resolveName(operand.name);
    const VariableTable::Variable& variable = table_.variables[id];
    std::size_t first = 0;
    std::size_t count = variable.getBitCount();
    std::size_t unit = variable.elementCount == 0 ? 1 : variable.width;
    for (const std::string_view selector : operand.selectors) {
      const auto [low, length] = parseSelector(selector, count / unit);
      first += low * unit;
      count = length * std::exchange(unit, 1);
    }
    Operand word{{}, variable.isInteger && operand.selectors.empty()};
    for (std::size_t i = first; i < first + count; ++i) {
      budget_.poll();
      const BitId bit = variable.getBit(i);
      logic::FormulaId atom = makeSignalAtom(
          std::format("{}:{}", base::toIndex(copy), base::toIndex(bit)), {copy, bit});
      for (std::size_t k = 0; k < operand.nextCount; ++k)
        atom = formulas_.make(logic::Op::Next, {atom});
      word.bits.push_back(atom);
    }
    return word;
  }

  // A number takes the width of an unsigned word, and integers are extended to a common width.
  void matchWidths(Operand& operand, const Operand& other, std::string_view sourceSpan) const {
    std::vector<logic::FormulaId>& bits = operand.bits;
    if (operand.isNumber && !other.isInteger) {
      const bool isNegative = bits.back() == logic::kTrue;
      while (bits.size() > other.bits.size() && bits.back() == logic::kFalse) bits.pop_back();
      if (bits.size() > other.bits.size() || isNegative)
        fail(std::format("the number does not fit in {} unsigned bits", other.bits.size()),
             sourceSpan);
      bits.resize(other.bits.size(), logic::kFalse);
      operand.isInteger = false;
    } else if (operand.isInteger && other.isInteger && bits.size() < other.bits.size()) {
      bits.resize(other.bits.size(), logic::FormulaId(bits.back()));
    }
  }

  logic::FormulaId compareOperands(std::string_view relation, Operand left, Operand right,
                                   std::string_view sourceSpan) {
    using logic::Op;
    matchWidths(left, right, sourceSpan);
    matchWidths(right, left, sourceSpan);
    if (left.isInteger != right.isInteger)
      fail("one side is an unsigned word, but the other is an integer", sourceSpan);
    if (left.bits.size() != right.bits.size())
      fail(std::format("the left side has {} bits, but the right side has {}; select bits, as in "
                       "x_p[3:0]",
                       left.bits.size(), right.bits.size()),
           sourceSpan);
    if (relation == ">" || relation == "<=") std::swap(left, right);
    const bool isEquality = relation == "==" || relation == "!=";
    std::vector<logic::FormulaId> equalities;
    logic::FormulaId isLess = logic::kFalse;
    for (std::size_t i = 0; i < left.bits.size(); ++i) {
      logic::FormulaId a = left.bits[i];
      logic::FormulaId b = right.bits[i];
      equalities.push_back(formulas_.make(Op::Iff, {a, b}));
      if (isEquality) continue;
      if (left.isInteger && i + 1 == left.bits.size()) std::swap(a, b);
      const logic::FormulaId isDecided = formulas_.make(Op::And, {formulas_.make(Op::Not, {a}), b});
      isLess =
          formulas_.make(Op::Or, {isDecided, formulas_.make(Op::And, {equalities.back(), isLess})});
    }
    const logic::FormulaId positive =
        isEquality ? logic::makeJunction(formulas_, Op::And, std::move(equalities)) : isLess;
    return relation.size() == 1 || relation == "==" ? positive
                                                    : formulas_.make(Op::Not, {positive});
  }

  std::string_view text_;
  const VariableTable& table_;
  HyperFormula& formula_;
  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  base::HashMap<logic::FormulaId, std::size_t> maskNumbers_;  // by comparison
};

// The byte offset in `text` of the location of `diagnostic`.
std::size_t findErrorOffset(const Diagnostic& diagnostic, std::string_view text) {
  std::string_view rest = text;
  for (std::size_t line = 1; line < diagnostic.line; ++line) text::takeLine(rest);
  return text.size() - rest.size() + text::getFirstCharacters(rest, diagnostic.column - 1).size();
}

}  // namespace

logic::FormulaId parseWithComparisons(std::string_view body, const logic::ParseOptions& options,
                                      const VariableTable& table, HyperFormula& formula,
                                      base::Budget& budget) {
  const std::string_view text = options.enclosingText;
  logic::FormulaManager& formulas = formula.formulas;
  ComparisonReader reader(text, table, formula, budget);
  reader.maskComparisons(body);
  if (reader.comparisons.empty())
    return logic::parseFormula(body, formulas, budget, options).formula;
  logic::ParseOptions maskedOptions = options;
  maskedOptions.enclosingText = reader.maskedText;
  maskedOptions.validateAtom = [&](std::string_view atom) {
    return atom.size() == 3 && atom[0] <= '9' && formulas.hasAtom(atom)
               ? std::string()
               : options.validateAtom(atom);
  };
  logic::FormulaId masked = logic::kTrue;
  try {
    const auto offset = static_cast<std::size_t>(body.data() - text.data());
    masked = logic::parseFormula(maskedOptions.enclosingText.substr(offset, body.size()), formulas,
                                 budget, maskedOptions)
                 .formula;
  } catch (const text::InputError& error) {
    if (error.getDiagnostic().line == 0) throw;
    throw text::InputError(error.what(), text,
                           findErrorOffset(error.getDiagnostic(), reader.maskedText));
  }
  base::HashMap<logic::FormulaId, logic::FormulaId>& results = reader.comparisons;
  return base::computeBottomUp(
      masked, results, budget,
      [&](logic::FormulaId f, std::vector<logic::FormulaId>& dependencies) {
        base::append(dependencies, formulas.getOperands(f));
      },
      [&](logic::FormulaId f) {
        std::vector<logic::FormulaId> operands;
        for (const logic::FormulaId operand : formulas.getOperands(f))
          operands.push_back(results.at(operand));
        return operands.empty() ? f : formulas.replaceOperands(f, operands);
      });
}

}  // namespace tactus::detail::hyper
