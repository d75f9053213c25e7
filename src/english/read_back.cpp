#include "english/read_back.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <format>
#include <optional>

#include "english/durations.hpp"
#include "logic/printer.hpp"
#include "logic/time_bounds.hpp"

namespace tactus::detail::english {
namespace {

// NOLINTBEGIN(misc-no-recursion): the nesting of a sentence is bounded, and X chains are folded

class FormulaReader {
 public:
  explicit FormulaReader(const logic::FormulaManager& formulas) : formulas_(formulas) {}

  std::string readSentence(logic::FormulaId f) {
    if (formulas_.getOp(f) == Op::Always) return "At every step" + readInvariant(f) + ".";
    const auto operands = formulas_.getOperands(f);
    if (formulas_.getOp(f) != Op::And || formulas_.getOp(operands[0]) != Op::Always)
      return "At the first step, " + read(f) + ".";
    std::string text;
    for (const logic::FormulaId operand : operands)
      text.append(text.empty() ? "" : " ").append(readSentence(operand));
    return text;
  }

 private:
  using Op = logic::Op;

  std::string readInvariant(logic::FormulaId always) {
    const logic::FormulaId body = formulas_.getFirstOperand(always);
    if (formulas_.getOp(body) != Op::Implies) return ", " + read(body);
    const logic::FormulaId response = formulas_.getLastOperand(body);
    return std::format(" where {}, {}{}", read(formulas_.getFirstOperand(body)), read(response),
                       formulas_.getTraits(response).isPropositional ? " at that same step" : "");
  }

  std::string readOperand(logic::FormulaId f) {
    const logic::FormulaId inner = formulas_.getOp(f) == Op::Not ? formulas_.getFirstOperand(f) : f;
    return formulas_.getOperands(inner).empty() ? read(f) : "(" + read(f) + ")";
  }

  [[nodiscard]] std::string formatAtom(logic::FormulaId f) const {
    std::string name(formulas_.getName(formulas_.getAtom(f)));
    if (formulas_.findComparison(formulas_.getAtom(f)) != nullptr) return name;
    std::ranges::replace(name, '_', ' ');
    return "'" + name + "'";
  }

  static std::string formatSpan(std::int64_t count, std::int64_t unit) {
    if (unit > 0) return count == 0 ? "0s" : logic::formatTimeSpan(count * unit);
    return std::format("{} step{}", count, count == 1 ? "" : "s");
  }

  std::string readJunction(logic::FormulaId f) {
    const bool isAnd = formulas_.getOp(f) == Op::And;
    if (const std::optional<std::size_t> count = countNextSteps(formulas_, f)) {
      return std::format("{} then {} {} {}", readOperand(formulas_.getFirstOperand(f)),
                         isAnd ? "and for" : "or at most",
                         formatSpan(static_cast<std::int64_t>(*count), 0),
                         isAnd ? "more" : "later");
    }
    std::string text;
    for (const logic::FormulaId operand : formulas_.getOperands(f)) {
      if (!text.empty()) text += isAnd ? " and " : " or ";
      text += readOperand(operand);
    }
    return text;
  }

  std::string readBounded(logic::FormulaId f) {
    const logic::FormulaId inner = formulas_.getFirstOperand(f);
    const auto [first, last, unit] = formulas_.getBounds(f);
    if (formulas_.getOp(f) == Op::Historically && formulas_.getOp(inner) == Op::Yesterday) {
      return std::format("{} at each earlier step, back to one more than {} ago",
                         readOperand(formulas_.getFirstOperand(inner)), formatSpan(last, unit));
    }
    const std::string operand = readOperand(inner);
    if (formulas_.getOp(f) == Op::Eventually)
      return std::format("{} then or at most {} later", operand, formatSpan(last, unit));
    if (formulas_.getOp(f) == Op::Until)
      return std::format("{} from then on for {}", operand, formatSpan(first, unit));
    if (formulas_.getOp(f) == Op::Historically)
      return std::format("{} at any step of the last {}", operand, formatSpan(last, unit));
    if (formulas_.getOp(f) == Op::Once)
      return std::format("the first step is at least {} ago", formatSpan(first, unit));
    if (const logic::FormulaId start = formulas_.getLastOperand(f);
        start != formulas_.getFirstOperand(f)) {
      return std::format("{} ever since a step at least {} ago where {}", operand,
                         formatSpan(first, unit), read(start));
    }
    return std::format("{} and has done so for at least {}", operand,
                       formatSpan(unit > 0 ? first : first + 1, unit));
  }

  // Whether `f` is ~p U[t,inf] true, whose negation is a deadline for p.
  [[nodiscard]] bool isStrictDeadline(logic::FormulaId f) const {
    return formulas_.getOp(f) == Op::Until && formulas_.hasOwnBounds(f) &&
           formulas_.getOp(formulas_.getFirstOperand(f)) == Op::Not;
  }

  std::string readBinary(logic::FormulaId f, std::format_string<std::string, std::string> pattern) {
    return std::format(pattern, readOperand(formulas_.getFirstOperand(f)),
                       readOperand(formulas_.getLastOperand(f)));
  }

  std::string read(logic::FormulaId f) {
    const Op op = formulas_.getOp(f);
    if (op == Op::Atom) return formatAtom(f) + " holds";
    if (formulas_.hasOwnBounds(f)) return readBounded(f);
    if (op == Op::And || op == Op::Or) return readJunction(f);
    if (op == Op::Always) return "at every step from then on" + readInvariant(f);
    if (op == Op::Implies) return readBinary(f, "if {}, then {}");
    if (op == Op::Iff) return readBinary(f, "{} exactly if {}");
    if (op == Op::Until) return readBinary(f, "{} from then on until {}, which must happen");
    if (op == Op::WeakUntil)
      return readBinary(f, "{} from then on until {}, or for ever if that never happens");
    if (op == Op::Release)
      return readBinary(f, "{1} from then on, up to and including a step where {0}, if any");
    if (op != Op::Not && op != Op::Next && op != Op::Eventually && op != Op::Once &&
        op != Op::Yesterday)
      return logic::printFormula(formulas_, f);
    const logic::FormulaId operand = formulas_.getFirstOperand(f);
    if (op == Op::Not && isStrictDeadline(operand)) {
      const auto [first, last, unit] = formulas_.getBounds(operand);
      return std::format("{} then or less than {} later",
                         readOperand(formulas_.getFirstOperand(formulas_.getFirstOperand(operand))),
                         formatSpan(first, unit));
    }
    if (op == Op::Once) return readOperand(operand) + " then or at some earlier step";
    if (op == Op::Yesterday) return readOperand(operand) + " at the previous step";
    if (op == Op::Next) return readOperand(operand) + " at the next step";
    if (op == Op::Eventually)
      return readOperand(operand) + " then or at some later step, with no deadline";
    return formulas_.getOp(operand) == Op::Atom ? formatAtom(operand) + " does not hold"
                                                : "it is false that " + readOperand(operand);
  }

  const logic::FormulaManager& formulas_;
};

// NOLINTEND(misc-no-recursion)

}  // namespace

std::string readBackFormula(const logic::FormulaManager& formulas, logic::FormulaId f) {
  return FormulaReader(formulas).readSentence(f);
}

}  // namespace tactus::detail::english
