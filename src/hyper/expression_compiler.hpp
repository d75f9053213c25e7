// Resolves the names of a program's expressions, checks their widths, and builds their circuits.
//
// A number has no width of its own. So `inferWidth` first finds the width of an expression from its
// other operands, and `compileAtWidth` then passes that, or the context's, down to the numbers.
// width_inference.cpp has the former, number_evaluation.cpp the expressions that consist of numbers
// alone, and operator_circuits.cpp the binary operators.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "hyper/program.hpp"
#include "hyper/program_syntax.hpp"

namespace tactus::detail::hyper {

// That of an expression of numbers alone, where no context gives one.
inline constexpr std::size_t kDefaultNumberWidth = 64;

// What a name stands for.
struct Binding {
  [[nodiscard]] std::size_t getWordWidth() const {
    return elementCount == 0 ? bits->size() : bits->size() / elementCount;
  }
  // Throws `std::logic_error` unless it has a `variable`.
  [[nodiscard]] VariableId getVariable() const;

  std::shared_ptr<const aig::BitVector> bits;  // of all elements
  std::size_t elementCount = 0;                // 0 unless it is an array
  bool isNumber = false;                       // it takes the width of its context
  bool isNegative = false;                     // of a number, whose `bits` are its magnitude
  std::optional<VariableId> variable = {};     // if it can be assigned
  aig::BitVector index = {};                   // if it is one element of `variable`
};

Binding bindValue(aig::BitVector bits, std::size_t elementCount = 0, bool isNumber = false);

class ExpressionCompiler {
 public:
  using Expression = syntax::Expression;

  // Emits the instructions that precede the one whose expression is being compiled.
  struct StepEmitter {
    std::function<aig::BitVector(const Expression& call)> compileCall;  // returns the result
    // Returns the value of && or ||, as a branch around its `right` operand.
    std::function<aig::BitVector(aig::Literal left, const Expression& right)> compileShortCircuit;
  };

  // What the expressions of one instruction have accessed.
  struct Accesses {
    std::vector<VariableId> operands;
    aig::BitVector indices;
    aig::BitVector shortCircuits;
    std::vector<RuntimeError> errors;
    aig::Literal guard = aig::Literal::True;  // the enclosing && and || need the current operand
  };

  // Bounds the recursion, which inlining continues from one function into the next.
  class DepthGuard {
   public:
    DepthGuard(ExpressionCompiler& compiler, std::string_view sourceSpan);
    DepthGuard(const DepthGuard&) = delete;
    DepthGuard& operator=(const DepthGuard&) = delete;
    ~DepthGuard() { --depth_; }

   private:
    std::size_t& depth_;
  };

  ExpressionCompiler(const syntax::Tree& tree, Program& program, StepEmitter emitter,
                     base::Budget& budget);

  // At the width of `expression`, or at `contextWidth` if it has none and that is not 0.
  aig::BitVector compileValue(const Expression& expression, std::size_t contextWidth = 0);
  // Throws unless it has the `width` of what is called `name`.
  aig::BitVector compileForTarget(const Expression& expression, std::size_t width,
                                  std::string_view name);
  // Throws unless `operand` has the `leftWidth` of the operand before it.
  aig::BitVector compileRightOperand(const Expression& operand, std::size_t leftWidth);
  // These throw unless it is constant. `role` is its part in the program, as in "a bound of FOR".
  Binding compileConstant(const Expression& expression, std::string_view role);
  std::int64_t compileInteger(const Expression& expression, std::string_view role);
  // A variable or an element. The `bits` of an element are unspecified unless its index is
  // constant.
  Binding compileTarget(const Expression& expression);

  [[nodiscard]] const syntax::Function& findFunction(const Expression& call) const;
  // Whether its body is one RETURN that takes no step, and so replaces the call in an expression.
  bool isSubstituted(const syntax::Function& function);
  [[noreturn]] void fail(std::string message, std::string_view sourceSpan) const;

  std::map<std::string_view, Binding> globals;
  // The parameters, local variables and loop indices of the current function.
  std::deque<std::pair<std::string_view, Binding>> locals;
  Accesses accesses;
  bool isUnreachable = false;  // in a branch that a constant condition excludes

 private:
  struct Number;
  struct Width {
    std::size_t bitCount;
    bool isFixed;  // otherwise `bitCount` is only a default
  };

  [[nodiscard]] const Binding& findBinding(std::string_view name) const;
  // The array that `selection` starts with, or null.
  [[nodiscard]] const Binding* findArray(const Expression& selection) const;
  Width inferWidth(const Expression& expression);
  Width inferCommonWidth(std::span<const Expression> operands);
  Width inferSelectionWidth(const Expression& selection);
  std::pair<std::size_t, std::size_t> compileSliceBounds(const Expression& selector);

  bool takesSteps(const Expression& expression);
  void failIfReachable(std::string message, std::string_view sourceSpan) const;

  static aig::BitVector compileLiteral(std::string_view token);
  [[nodiscard]] bool isNumber(const Expression& expression) const;
  [[nodiscard]] std::size_t countLeadingNumbers(const Expression& chain) const;
  Number evaluateNumber(const Expression& expression);
  Number evaluateChain(std::span<const Expression> operands);
  // Folds `operands` from the left. Throws unless the result fits `width`.
  aig::BitVector compileNumbers(std::span<const Expression> operands, std::size_t width);
  aig::BitVector compareNumbers(const Expression& left, const Expression& right);
  // As `compileValue`, but a number gets the bits that it needs, in two's complement.
  aig::BitVector compileBitPattern(const Expression& expression);

  // `width` applies only to what has none of its own.
  aig::BitVector compileAtWidth(const Expression& expression, std::size_t width);
  aig::BitVector compileShortCircuit(const Expression& chain, std::size_t width);
  aig::BitVector compileChain(const Expression& chain, std::size_t width);
  aig::BitVector compileConcatenation(const Expression& chain, std::size_t width);
  aig::BitVector compileSelection(const Expression& selection);
  aig::BitVector compileArrayIndex(const Expression& selection, const Binding& array);
  aig::BitVector selectElement(const Binding& array, const aig::BitVector& index);
  aig::BitVector selectBits(const aig::BitVector& bits, const Expression& selector);

  aig::BitVector applyOperator(std::string_view symbol, aig::BitVector left,
                               const aig::BitVector& right);
  aig::BitVector applyMultiplicative(std::string_view symbol, const aig::BitVector& left,
                                     const aig::BitVector& right);
  void addError(RuntimeError error);
  void addRangeCheck(const aig::BitVector& index, std::size_t count, std::string range,
                     std::string_view sourceSpan);

  Program& program_;
  aig::Graph& graph_;
  StepEmitter emitter_;
  base::Budget& budget_;
  std::map<std::string_view, const syntax::Function*> functions_;
  std::map<const syntax::Function*, bool> isSubstituted_;
  // An unrolled loop repeats its multipliers.
  std::map<std::tuple<char, aig::BitVector, aig::BitVector>, aig::BitVector> products_;
  std::size_t depth_ = 0;
};

}  // namespace tactus::detail::hyper
