// Evaluates expressions to numbers, sets and formulas: the expansion of TLSF and of the definitions
// in formula files. Arguments are evaluated before a call, scoping is lexical, and calls are
// memoised, so a recursive definition gives a DAG in time proportional to its size.
//
// expander.cpp has names, calls and iterations, and expander_values.cpp the operations on values.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "logic/comparison_parser.hpp"
#include "logic/expansion/expression.hpp"
#include "logic/formula.hpp"
#include "tactus/parameters.hpp"

namespace tactus::detail::logic {

// A step is one operation, one element of a set, or a few bytes of a fragment.
inline constexpr std::size_t kBytesPerExpansionStep = 8;
inline constexpr std::size_t kMaxExpansionSteps = 10'000'000;
inline constexpr std::size_t kMaxExpansionDepth = 6000;

struct Value {
  // It is as wide as the payload, so that a value has no padding to hash.
  enum class Type : std::int64_t { Number, Formula, Set, Name, Bus, BitPatterns };

  Type type = Type::Number;
  std::int64_t payload = 0;  // the number, or an id

  static Value makeFormula(FormulaId f) { return {Type::Formula, base::toIndex(f)}; }
  auto operator<=>(const Value&) const = default;
};

// How a formula file turns text into formulas. With one, a name without a definition is an atom or
// an agent.
class FragmentReader {
 public:
  FragmentReader() = default;
  FragmentReader(const FragmentReader&) = delete;
  FragmentReader& operator=(const FragmentReader&) = delete;
  virtual ~FragmentReader() = default;

  virtual FormulaId readFragment(std::string_view source) = 0;
  virtual FormulaId readAtom(std::string_view name, std::string_view source) = 0;
};

// Failures throw `InputError`.
class Expander {
 public:
  Expander(SyntaxTree& tree, FormulaManager& formulas, base::Budget& budget,
           FragmentReader* reader = nullptr)
      : tree_(tree), formulas_(formulas), budget_(budget), reader_(reader) {}

  // Replaces the bodies of the definitions `declared`. Any other name of `parameters` is an error.
  void setParameters(const Parameters& parameters, std::span<const NameId> declared);
  // Gives a global name a value. `source` is its declaration.
  void defineValue(NameId name, Value value, std::string_view source);
  Value makeBus(std::vector<FormulaId> bits);
  // Each pattern has a 0, 1 or * for each bit.
  Value makeBitPatterns(std::vector<std::string_view> patterns);
  // Whether `name` is a variable in scope or has a definition.
  [[nodiscard]] bool isBound(NameId name) const;
  [[nodiscard]] bool hasBoundNames() const {
    return scope_ != kGlobalScope || !tree_.definitions.empty();
  }
  // Fails for a name such as `p_i` where `i` is an integer variable, since `p[i]` must be meant.
  void rejectLiteralIndex(std::string_view name, std::string_view source) const;

  Value evaluate(const Expression& expression);
  FormulaId evaluateFormula(const Expression& expression);
  std::int64_t evaluateNumber(const Expression& expression);
  NumberOrName evaluateNumberOrName(const Expression& expression);
  // The names in a name, a number, or a set of those.
  std::vector<std::string> evaluateNames(const Expression& expression);
  // The formula of `bus == patterns`.
  FormulaId compareBits(Value left, Value right, std::string_view source);
  void countSteps(std::size_t count, std::string_view source);

  // Calls `visit` for each instance of an iterated conjunction, or else for the whole formula, with
  // a text such as "i = 1, j = 2".
  void forEachConjunct(const Expression& expression,
                       const std::function<void(FormulaId, const std::string&)>& visit);
  // Keeps the origins of the conjuncts of `statement`, which is the last that was expanded, also
  // under G or a quantifier and in a conclusion. One without an origin gets its parent's.
  void commitOrigins(FormulaId statement);
  [[nodiscard]] bool hasOrigins() const { return !origins_.empty(); }
  // The call or the instance that first gave `f`, as in "mutex(1, 2)" or "line 3, i = 1", or "".
  [[nodiscard]] std::string describeOrigin(FormulaId f) const;

 private:
  using Kind = Expression::Kind;
  using Type = Value::Type;
  using Operands = std::span<const Expression* const>;
  enum class SequenceId : std::uint32_t {};
  // A scope is its innermost binding. Bindings are never removed, so that origins can refer to
  // them.
  enum class ScopeId : std::uint32_t {};
  static constexpr ScopeId kGlobalScope{0};

  struct Binding {
    NameId name = {};
    ScopeId parent = kGlobalScope;
    Value value = {};
  };
  struct Origin {
    ScopeId scope;
    const Expression* call;  // whose definition is being expanded, or null
    std::int64_t line;
  };
  class DepthGuard;

  [[noreturn]] void fail(std::string message, std::string_view source) const;
  [[noreturn]] void failExpecting(std::string_view expected, Value found,
                                  std::string_view source) const;
  [[noreturn]] void failUnknownName(const Expression& reference) const;
  [[nodiscard]] std::string formatValue(Value value) const;
  // Outermost first.
  [[nodiscard]] std::vector<Binding> listBindings(ScopeId scope) const;
  [[nodiscard]] std::string formatBindings(std::span<const Binding> bindings) const;

  void bindVariable(NameId name, Value value) { scope_ = bindings_.add({name, scope_, value}); }
  [[nodiscard]] std::optional<Value> findVariable(NameId name) const;
  void recordOrigin(Value value, std::int64_t line);
  Value evaluateName(const Expression& reference);
  Value evaluateCall(const Expression& call);
  Value evaluateCases(const Expression& cases);
  // A pattern that matches binds its variables in the current scope.
  bool evaluateCondition(const Expression& condition);
  bool matchPattern(FormulaId f, const Expression& pattern);
  void forEachInstance(Operands binders, const std::function<void()>& visit);
  Value evaluateIteration(const Expression& iteration);

  FormulaId convertToFormula(Value value, std::string_view source);
  FormulaId makeLogical(Op op, std::span<const FormulaId> operands);
  Value evaluateLogical(const Expression& expression);
  Value evaluateRepeated(const Expression& expression);
  Value evaluateIndex(const Expression& expression);
  bool hasSignal(const Expression& operand);
  bool comparesSignals(const Expression& comparison);
  Value evaluateComparison(const Expression& expression);
  Value combineValues(Kind kind, Value left, Value right, std::string_view source);
  Value combineSets(Kind kind, Value left, Value right, std::string_view source);
  [[nodiscard]] std::int64_t getNumber(Value value, std::string_view source) const;
  [[nodiscard]] std::span<const Value> getElements(Value set, std::string_view source) const;
  Value makeSet(std::vector<Value> elements, std::string_view source);
  Value evaluateRange(const Expression& range);
  Value evaluateSubsets(const Expression& expression);
  Value evaluateMeasure(const Expression& expression);

  SyntaxTree& tree_;
  FormulaManager& formulas_;
  base::Budget& budget_;
  FragmentReader* reader_;
  base::HashMap<NameId, Value> globalValues_;
  base::SequenceTable<SequenceId, Value> sequences_;  // sets, and calls with their arguments
  base::HashMap<SequenceId, Value> callResults_;
  std::vector<std::vector<FormulaId>> buses_;
  std::vector<std::vector<std::string_view>> bitPatterns_;
  base::IdVector<ScopeId, Binding> bindings_{1};
  base::HashMap<FormulaId, Origin> origins_;
  base::HashMap<FormulaId, Origin> pendingOrigins_;  // of the current statement
  ScopeId scope_ = kGlobalScope;
  const Expression* call_ = nullptr;
  bool isInCondition_ = false;
  std::size_t depth_ = 0;
  std::size_t stepCount_ = 0;
};

}  // namespace tactus::detail::logic
