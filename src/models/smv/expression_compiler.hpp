// Resolves the names of SMV expressions, checks their types, and compiles them to a `Netlist`.
//
// An expression can be undefined, as by a division by zero. That is a `Failure` with a condition,
// which an enclosing `case`, `&`, `|` or `->` narrows to where it needs the value.
//
// Recursion is bounded: the parser limits the height of an expression, and a macro that is met at a
// large depth is deferred.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "models/smv/symbol_table.hpp"
#include "models/smv/value.hpp"
#include "models/symbolic/netlist.hpp"

namespace tactus::detail::models::smv {

struct Failure {
  aig::Literal condition;
  std::string_view problem;  // completes a sentence that starts with the quoted `sourceSpan`
  std::string_view sourceSpan;
};

// Errors are `InputError`s. They have a location if they are in `text`.
class ExpressionCompiler {
 public:
  struct Context {
    InstanceId instance;
    TimeFrame frame = TimeFrame::Current;
  };

  // `table` and `variables` may grow between calls.
  ExpressionCompiler(const SymbolTable& table, const VariableTable& variables,
                     std::string_view text, Netlist& netlist, base::Budget& budget)
      : table_(table),
        variables_(variables),
        text_(text),
        netlist_(netlist),
        budget_(budget),
        operators_(netlist.graph, budget) {}

  Value compileValue(const Expression& expression, Context context);
  aig::Literal compileCondition(const Expression& expression, Context context);
  std::int64_t compileConstant(const Expression& expression, InstanceId instance);
  // The full name of what `reference` denotes, which need not be declared.
  std::string resolveName(const Expression& reference, InstanceId instance);
  // Those of the expressions that were compiled since the last call.
  std::vector<Failure> takeFailures() { return std::exchange(failures_, {}); }
  aig::Literal disjoinConditions(std::span<const Failure> failures);

  const Scalar& getVariable(VariableId variable, TimeFrame frame);
  aig::Literal isRunning(std::size_t process);
  [[nodiscard]] bool hasUsedNext() const { return hasUsedNext_; }
  // Whether `literal` depends on an input or on the next state.
  bool dependsOnTransition(aig::Literal literal);
  ValueOperators& getOperators() { return operators_; }
  [[noreturn]] void fail(std::string message, std::string_view sourceSpan) const;

 private:
  using MacroKey = std::pair<const Macro*, TimeFrame>;
  struct MacroValue {
    Value value;
    std::vector<Failure> failures;
  };
  // Unwinds a long chain of macros, so that its end is compiled first on an empty stack.
  struct DeferredMacro {
    MacroKey key;
  };

  template <class Function>
  auto runWithDeferral(Function function);
  std::optional<std::string> tryResolve(const Expression& expression, InstanceId instance);
  std::string followParameter(std::string name);

  Value evaluate(const Expression& expression, Context context);
  Value evaluateNode(const Expression& expression, Context context);
  Scalar evaluateScalar(const Expression& expression, Context context);
  std::int64_t evaluateConstant(const Expression& expression, InstanceId instance);
  Value evaluateReference(const Expression& reference, Context context);
  Value evaluateEntity(const std::string& name, const Entity& entity, TimeFrame frame);
  Value evaluateMacro(MacroKey key);
  Value evaluateIndex(const Expression& expression, Context context);
  Scalar evaluateConnective(const Expression& expression, Context context);
  Scalar evaluateBinary(const Expression& expression, Context context);
  Value evaluateCase(const Expression& expression, Context context);
  Value evaluateList(const Expression& expression, Context context);
  Scalar decodeEnumeration(const VariableDomain& domain, const aig::BitVector& bits);

  void addFailure(aig::Literal condition, std::string_view problem, const Expression& expression);
  // Restricts the failures with indices from `begin` to `end` to where `condition` holds.
  void guardFailures(std::size_t begin, std::size_t end, aig::Literal condition);
  std::vector<Failure> mergeFailures(std::size_t begin);

  const SymbolTable& table_;
  const VariableTable& variables_;
  std::string_view text_;
  Netlist& netlist_;
  base::Budget& budget_;
  ValueOperators operators_;
  std::vector<Failure> failures_;
  std::map<std::pair<VariableId, TimeFrame>, Scalar> variableValues_;
  // By body, context and frame.
  std::map<std::tuple<const Expression*, InstanceId, TimeFrame>, MacroValue> macroValues_;
  std::vector<bool> transitionNodes_{false};  // by node, as far as computed
  std::size_t depth_ = 0;
  bool hasUsedNext_ = false;
};

}  // namespace tactus::detail::models::smv
