#include "helpers/words.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <utility>

#include "helpers/formulas.hpp"
#include "helpers/property.hpp"

namespace tactus::detail::test {
namespace {

// NOLINTBEGIN(misc-no-recursion): test formulas are shallow
class WordEvaluator {
 public:
  WordEvaluator(const Word& word, const logic::FormulaManager& formulas)
      : word_(word),
        formulas_(formulas),
        period_(word.loopStart
                    ? std::ssize(word.letters) - static_cast<std::int64_t>(*word.loopStart)
                    : 0) {}

  bool evaluate(logic::FormulaId f, std::int64_t step) {
    const std::int64_t periodicStart = getPeriodicStart(f);
    if (period_ > 0 && step >= periodicStart)
      step = periodicStart + ((step - periodicStart) % period_);
    const auto entry = values_.find({f, step});
    if (entry != values_.end()) return entry->second;
    const bool value = evaluateOperator(f, step);
    return values_[{f, step}] = value;
  }

 private:
  // A step from which the values of `f` repeat with the loop.
  std::int64_t getPeriodicStart(logic::FormulaId f) {
    if (const auto entry = periodicStarts_.find(f); entry != periodicStarts_.end())
      return entry->second;
    std::int64_t start = std::ssize(word_.letters) - period_;
    for (const logic::FormulaId operand : formulas_.getOperands(f))
      start = std::max(start, getPeriodicStart(operand));
    if (logic::isPast(formulas_.getOp(f)))
      start += logic::getReach(formulas_.getBounds(f)) + (2 * period_);
    return periodicStarts_[f] = start;
  }

  bool evaluateOperator(logic::FormulaId f, std::int64_t step) {
    const logic::Op op = formulas_.getOp(f);
    const auto operands = formulas_.getOperands(f);
    const auto isTrue = [&](logic::FormulaId operand) { return evaluate(operand, step); };
    if (logic::isTemporal(op)) return evaluateTemporal(f, step);
    if (op == logic::Op::Atom) {
      return std::ranges::contains(word_.listAtoms(static_cast<std::size_t>(step)),
                                   formulas_.getName(formulas_.getAtom(f)));
    }
    if (op == logic::Op::Not) return !isTrue(operands[0]);
    if (op == logic::Op::Implies) return !isTrue(operands[0]) || isTrue(operands[1]);
    if (op == logic::Op::Iff || op == logic::Op::Xor)
      return (isTrue(operands[0]) == isTrue(operands[1])) == (op == logic::Op::Iff);
    return op == logic::Op::And || op == logic::Op::True ? std::ranges::all_of(operands, isTrue)
                                                         : std::ranges::any_of(operands, isTrue);
  }

  // Searches for a step within the bounds that fulfils the operator, or refutes its dual.
  bool evaluateTemporal(logic::FormulaId f, std::int64_t step) {
    const logic::Op op = formulas_.getOp(f);
    const logic::StepBounds bounds = formulas_.getBounds(f);
    const bool isStrong = logic::isStrong(op);
    const bool polarity =
        isStrong != (op == logic::Op::WeakUntil || op == logic::Op::StrongRelease);
    const std::int64_t end = period_ == 0
                                 ? std::ssize(word_.letters)
                                 : std::max(step + bounds.first, getPeriodicStart(f)) + period_;
    for (std::int64_t distance = 0; std::cmp_less_equal(distance, bounds.last); ++distance) {
      const std::int64_t other = logic::isPast(op) ? step - distance : step + distance;
      if (other < 0 || other >= end) break;
      if (std::cmp_greater_equal(distance, bounds.first) &&
          evaluate(formulas_.getLastOperand(f), other) == polarity)
        return polarity;
      if (logic::isInfix(op) && evaluate(formulas_.getFirstOperand(f), other) != polarity)
        return !polarity;
    }
    return !isStrong;
  }

  const Word& word_;
  const logic::FormulaManager& formulas_;
  std::int64_t period_;
  std::map<logic::FormulaId, std::int64_t> periodicStarts_;
  std::map<std::pair<logic::FormulaId, std::int64_t>, bool> values_;
};

std::string generateBounds(const std::string& op, std::size_t maxBound) {
  if (op == "W" || op == "M" || generateBelow(2) == 0) return "";
  const std::size_t first = generateBelow(2) == 0 ? 0 : generateBelow(maxBound + 1);
  if (op.ends_with('X') || op == "Y" || op == "Z") return "[" + std::to_string(first) + "]";
  const std::string last =
      generateBelow(6) == 5 ? "inf" : std::to_string(first + generateBelow(maxBound + 1 - first));
  return "[" + std::to_string(first) + "," + last + "]";
}

}  // namespace

std::string generateExtendedLtl(std::size_t size, std::size_t maxBound) {
  if (size == 0) return generateElement({"p", "q", "~p", "~q", "p", "q", "true", "false"});
  const std::size_t kind = generateBelow(3);
  if (kind == 0) {
    const std::string op = generateElement({"X", "wX", "F", "G", "Y", "Z", "O", "H", "F", "G"});
    const std::string bounds = generateBounds(op, maxBound);
    return generateElement({"", "", "~"}) + op + bounds + "(" +
           generateExtendedLtl(size - 1, maxBound) + ")";
  }
  std::string op = kind == 1 ? generateElement({"&", "|", "&", "->", "<->"})
                             : generateElement({"U", "R", "W", "M", "S", "T"});
  if (kind == 2) op += generateBounds(op, maxBound);
  const std::size_t leftSize = generateBelow(size);
  const std::string left = generateExtendedLtl(leftSize, maxBound);
  return "(" + left + ") " + op + " (" + generateExtendedLtl(size - 1 - leftSize, maxBound) + ")";
}
// NOLINTEND(misc-no-recursion)

std::vector<std::string> Word::listAtoms(std::size_t step) const {
  std::vector<std::string> atoms;
  if ((letters.at(step) & 1U) != 0) atoms.emplace_back("p");
  if ((letters.at(step) & 2U) != 0) atoms.emplace_back("q");
  return atoms;
}

std::string Word::formatTrace() const {
  constexpr auto kLines = std::to_array({"-\n", "p\n", "q\n", "p, q\n"});
  std::string text;
  for (const std::size_t letter : letters) text += kLines.at(letter);
  return text;
}

std::string Word::formatFormula() const {
  constexpr auto kLetters = std::to_array({"~p & ~q", "p & ~q", "~p & q", "p & q"});
  std::string text;
  for (std::size_t step = 0; step < letters.size(); ++step) {
    if (loopStart == step) {
      const std::string shift = repeatText("X ", letters.size() - step);
      text.append("G((p <-> ").append(shift).append("p) & (q <-> ").append(shift).append("q)) & ");
    }
    text.append(kLetters.at(letters[step])).append(step + 1 < letters.size() ? " & X(" : "");
  }
  return text + (loopStart ? "" : " & wX false") + std::string(letters.size() - 1, ')');
}

Word generateWord(bool isFinite, std::size_t maxLength) {
  Word word{std::vector<std::size_t>(1 + generateBelow(maxLength))};
  for (std::size_t& letter : word.letters) letter = generateBelow(4);
  if (!isFinite) word.loopStart = generateBelow(word.letters.size());
  return word;
}

bool evaluateOnWord(const Word& word, const logic::FormulaManager& formulas,
                    logic::FormulaId formula) {
  return WordEvaluator(word, formulas).evaluate(formula, 0);
}

bool evaluateOnWord(const Word& word, const std::string& formula) {
  FormulaFixture fixture;
  return evaluateOnWord(word, fixture.formulas, fixture.parse(formula));
}

}  // namespace tactus::detail::test
