#include "logic/comparison.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "logic/rational.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::logic {
namespace {

[[noreturn]] void failTyping(std::string_view signal, std::string_view conflict,
                             std::string_view source) {
  std::string message = std::format("'{}' is {}", text::abbreviateText(signal), conflict);
  const std::size_t offset = source.rfind(signal);
  if (offset == std::string_view::npos) throw text::InputError(std::move(message));
  throw text::InputError(std::move(message), source, offset);
}

std::size_t countListedSignals(const Comparison& comparison, std::span<const std::string> names) {
  return static_cast<std::size_t>(std::ranges::count_if(
      comparison.terms,
      [&](const Comparison::Term& term) { return std::ranges::contains(names, term.signal); }));
}

}  // namespace

bool evaluateComparison(const Comparison& comparison, std::span<const Decimal> values) {
  Decimal sum = comparison.constant;
  std::size_t index = 0;
  while (index < values.size() &&
         addProduct(sum, comparison.terms[index].coefficient, values[index]))
    ++index;
  if (index == values.size())
    return satisfiesRelation(sum.mantissa < 0 ? -1 : int{sum.mantissa > 0}, comparison.relation);
  Rational exactSum = convertToRational(comparison.constant);
  for (std::size_t i = 0; i < values.size(); ++i)
    exactSum += convertToRational(comparison.terms[i].coefficient) * convertToRational(values[i]);
  return satisfiesRelation(exactSum.sign(), comparison.relation);
}

std::vector<SignalDeclaration> inferSignalTypes(const FormulaManager& formulas,
                                                std::string_view source) {
  std::vector<SignalDeclaration> signals;
  base::HashMap<std::string, std::size_t> indices;
  base::HashMap<std::string, std::vector<std::string>> equatedSignals;
  std::vector<SignalDeclaration> worklist;
  for (const AtomId atom : formulas.getComparisonAtoms()) {
    const Comparison& comparison = *formulas.findComparison(atom);
    for (const Comparison::Term& term : comparison.terms) {
      if (indices.try_emplace(term.signal, signals.size()).second) signals.push_back({term.signal});
      if (formulas.hasAtom(term.signal))
        failTyping(term.signal, "both true or false and compared; to equate atoms, write <->",
                   source);
      if (!comparison.isUntyped)
        worklist.push_back({term.signal, comparison.text ? SignalType::Text : SignalType::Number});
    }
    if (!comparison.isUntyped) continue;
    equatedSignals[comparison.terms[0].signal].push_back(comparison.terms[1].signal);
    equatedSignals[comparison.terms[1].signal].push_back(comparison.terms[0].signal);
  }
  while (!worklist.empty()) {
    const SignalDeclaration use = std::move(worklist.back());
    worklist.pop_back();
    const SignalType knownType = std::exchange(signals[indices.at(use.name)].type, use.type);
    if (knownType == use.type) continue;
    if (knownType != SignalType::Untyped)
      failTyping(use.name, "compared both with a number and with a text", source);
    for (const std::string& other : equatedSignals[use.name]) worklist.push_back({other, use.type});
  }
  return signals;
}

std::vector<std::string> replaceSignalNames(const FormulaManager& formulas,
                                            std::span<const std::string> names) {
  std::vector<std::string> replaced;
  for (const std::string& name : names) {
    const std::size_t previousCount = replaced.size();
    for (const AtomId atom : formulas.getComparisonAtoms()) {
      if (countListedSignals(*formulas.findComparison(atom), {&name, 1}) > 0)
        replaced.emplace_back(formulas.getName(atom));
    }
    if (replaced.size() == previousCount) replaced.push_back(name);
  }
  return replaced;
}

std::optional<AtomId> findMixedComparison(const FormulaManager& formulas,
                                          std::span<const std::string> names) {
  for (const AtomId atom : formulas.getComparisonAtoms()) {
    const Comparison& comparison = *formulas.findComparison(atom);
    const std::size_t count = countListedSignals(comparison, names);
    if (count > 0 && count < comparison.terms.size()) return atom;
  }
  return std::nullopt;
}

}  // namespace tactus::detail::logic
