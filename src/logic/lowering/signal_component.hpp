// The lemmas and the values of one connected set of comparisons, for `ComparisonTheory`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "logic/comparison.hpp"
#include "logic/linear_solver.hpp"

namespace tactus::detail::logic {

// A text is compared as its index in this table, plus one.
enum class TextId : std::uint32_t {};
using TextTable = base::NameTable<TextId>;

// Comparisons that are connected by common signals.
class SignalComponent {
 public:
  // The index of a comparison, and its value.
  using Literal = std::pair<std::size_t, bool>;

  SignalComponent(FormulaManager& formulas, std::vector<SignalDeclaration> ownSignals,
                  std::vector<AtomId> ownAtoms, TextTable& texts, base::Budget& budget);
  void enumerateLemmas(std::size_t maxChecks);
  [[nodiscard]] std::optional<std::vector<Rational>> solve(std::span<const Literal> literals) const;
  std::optional<std::vector<Rational>> solveOrLearn(const std::vector<Literal>& literals);
  [[nodiscard]] std::vector<Literal> listLiterals(std::span<const AtomId> trueAtoms,
                                                  std::span<const AtomId> knownAtoms) const;
  [[nodiscard]] FormulaId conjoinLemmas() const;
  std::vector<SignalDeclaration> signals;
  std::vector<AtomId> atoms;
  bool isExact = false;

 private:
  // The atoms of one form with the same threshold c, as `form < c`, `form <= c` and `form == c`.
  struct Threshold {
    std::optional<FormulaId> isBelow;
    std::optional<FormulaId> isAtMost;
    std::optional<FormulaId> isEqual;
  };
  LinearConstraint buildConstraint(const Comparison& comparison, TextTable& texts) const;
  [[nodiscard]] LinearConstraint getConstraint(const Literal& literal) const;
  [[nodiscard]] FormulaId makeLiteral(std::size_t index, bool value) const;

  // `literals` are sorted, as each core is.
  [[nodiscard]] bool isRefuted(const std::vector<Literal>& literals) const;
  void addImplication(FormulaId premise, FormulaId conclusion);
  std::map<Rational, Threshold> collectThresholds(const std::vector<std::size_t>& indices);
  void addOrderLemmas(const std::vector<std::size_t>& indices);

  // A form with a rational signal of its own can take any value, whatever the other forms are.
  [[nodiscard]] std::vector<std::size_t> listDependentComparisons() const;

  FormulaManager* formulas_;
  base::Budget* budget_;
  std::vector<bool> isInteger_;                // by signal
  std::vector<LinearConstraint> constraints_;  // normalised, for each of `atoms`
  std::map<std::vector<Rational>, std::vector<std::size_t>> forms_;
  std::vector<std::vector<Literal>> cores_;
  std::vector<FormulaId> lemmas_;
};

}  // namespace tactus::detail::logic
