#include "logic/printer.hpp"

#include <deque>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "logic/syntax.hpp"
#include "logic/time_bounds.hpp"
#include "logic/words.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::logic {
namespace {

Precedence getNativePrecedence(Op op) {
  return getOperatorInfo(op).getNotation(Syntax::Tactus).precedence;
}

class Printer {
 public:
  Printer(const FormulaManager& formulas, PrintOptions options)
      : formulas_(formulas), options_(options) {}

  std::string run(FormulaId root) {
    worklist_.emplace_back(root);
    while (!worklist_.empty()) {
      if (out_.size() > options_.maxLength) return out_ + "...";
      const auto item = worklist_.back();
      worklist_.pop_back();
      if (const auto* text = std::get_if<std::string_view>(&item)) {
        out_ += *text;
      } else {
        write(std::get<FormulaId>(item));
      }
    }
    return std::move(out_);
  }

 private:
  void write(FormulaId f) {
    Op op = formulas_.getOp(f);
    if (options_.usesPathQuantifiers && isStrategic(op) &&
        formulas_.getCoalition(f) == kEmptyCoalition) {
      op = op == Op::Strategic ? Op::AllPaths : Op::SomePath;
    }
    Symbol symbol = getPrintedSymbol(op);
    if (formulas_.hasOwnBounds(f)) {
      symbol.text = boundedSymbols_.emplace_back(std::string(symbol.text) +
                                                 formatBounds(op, formulas_.getBounds(f)));
    }
    const auto operands = formulas_.getOperands(f);
    if (op == Op::Atom) {
      const std::string_view name = formulas_.getName(formulas_.getAtom(f));
      const auto isAtom = [&](std::string_view other) { return formulas_.hasAtom(other); };
      out_ += isComparison(f) || isPlainAtom(name, isAtom) ? std::string(name)
                                                           : text::quoteString(name);
    } else if (operands.size() < 2) {
      out_ += symbol.text;
      if (!symbol.closer.empty()) writeCoalition(formulas_.getCoalition(f), symbol.closer);
      if (!operands.empty() && op != Op::Not && !isStrategic(op)) out_ += ' ';
    }
    for (std::size_t i = operands.size(); i-- > 0;) {
      const bool parenthesise = needsParentheses(op, operands[i], i == 0);
      if (parenthesise) worklist_.emplace_back(")");
      worklist_.emplace_back(operands[i]);
      if (parenthesise) worklist_.emplace_back("(");
      if (i > 0) worklist_.insert(worklist_.end(), {" ", symbol.text, " "});
    }
    if (operands.size() == 1 && out_.back() == ' ' && needsParentheses(op, operands[0], true)) {
      out_.pop_back();
    }
  }

  [[nodiscard]] bool isComparison(FormulaId f) const {
    return formulas_.getOp(f) == Op::Atom &&
           formulas_.findComparison(formulas_.getAtom(f)) != nullptr;
  }

  [[nodiscard]] bool needsParentheses(Op parent, FormulaId operand, bool isFirst) const {
    const Op child = formulas_.getOp(operand);
    if (isComparison(operand)) return !isInfix(parent) || isTemporal(parent);
    // `O Up` would be the atom `O` until `p`.
    if (child == Op::Atom && !isInfix(parent) &&
        getOperatorInfo(parent).getNotation(Syntax::Tactus).isContextual) {
      const std::string_view name = formulas_.getName(formulas_.getAtom(operand));
      return !splitShortAtoms(name, {.isAfterOperand = true, .isBeforeOperand = true}).empty();
    }
    const Precedence outer = getNativePrecedence(parent);
    const Precedence inner = getNativePrecedence(child);
    // Other tools group these differently.
    if ((parent == Op::Iff && child == Op::Implies) || (parent == Op::Xor && child == Op::Or))
      return true;
    if (inner.level != outer.level) return inner.level < outer.level;
    if (!isInfix(parent)) return false;
    if (parent == child && isJunction(parent)) return true;
    return isFirst == outer.isRightAssociative;
  }

  void writeCoalition(Coalition coalition, std::string_view closer) {
    std::string_view separator;
    for (const AgentId agent : formulas_.getMembers(coalition)) {
      out_ += separator;
      const std::string_view name = formulas_.getName(agent);
      out_ += getLeadingWord(name) == name ? std::string(name) : text::quoteString(name);
      separator = ",";
    }
    out_ += closer;
  }

  const FormulaManager& formulas_;
  PrintOptions options_;
  std::vector<std::variant<FormulaId, std::string_view>> worklist_;
  std::deque<std::string> boundedSymbols_;  // for the views in `worklist_`
  std::string out_;
};

}  // namespace

std::string printFormula(const FormulaManager& formulas, FormulaId formula, PrintOptions options) {
  return Printer(formulas, options).run(formula);
}

std::string formatBounds(Op op, StepBounds bounds) {
  const auto formatBound = [&](std::uint32_t count) -> std::string {
    if (count == StepBounds::kInfinite) return "inf";
    return count > 0 && bounds.unit > 0 ? formatTimeSpan(count * bounds.unit)
                                        : std::to_string(count);
  };
  const std::string first = "[" + formatBound(bounds.first);
  if (isShift(op)) return first + "]";
  return first + "," + formatBound(bounds.last) +
         (bounds.last == 0 && bounds.unit > 0 ? "s]" : "]");
}

std::string printAtom(std::string_view name) {
  return isPlainAtom(name, [](std::string_view) { return false; }) ? std::string(name)
                                                                   : text::quoteString(name);
}

}  // namespace tactus::detail::logic
