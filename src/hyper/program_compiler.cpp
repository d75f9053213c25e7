// Compiles a syntax tree to a control-flow graph. It unrolls each FOR and inlines each call. No
// function is recursive, so each has one set of local variables for all its calls.
#include <algorithm>
#include <cstdlib>
#include <format>
#include <map>
#include <set>
#include <utility>

#include "hyper/expression_compiler.hpp"
#include "hyper/program.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::hyper {
namespace {

// Counts the iterations, the calls, and the statements in either.
constexpr std::size_t kMaxUnrolledCount = 200'000;

// NOLINTBEGIN(misc-no-recursion): `ExpressionCompiler::DepthGuard` bounds it

class ProgramCompiler {
 public:
  ProgramCompiler(const syntax::Tree& tree, Program& program, base::Budget& budget)
      : program_(program),
        expressions_(tree, program,
                     {[this](const Expression& call) { return compileCall(call); },
                      [this](aig::Literal left, const Expression& right) {
                        return compileShortCircuit(left, right);
                      }},
                     budget) {
    for (const syntax::Declaration& declaration : tree.declarations) declareGlobal(declaration);
    program_.shift = emit({Instruction::Kind::Shift});
  }

  void compileMain(const std::vector<syntax::Statement>& body) {
    compileBlock(body);
    const Pc halt = emit({Instruction::Kind::Halt});
    program_.code[halt].next = halt;
  }

  // Compiles `function` with arbitrary arguments, for its errors. Each parameter has a width.
  void compileUncalled(const syntax::Function& function) {
    validateLocalNames(function);
    Scope scope;
    for (const syntax::Declaration& parameter : function.parameters)
      scope.emplace_back(parameter.name, getLocal(function, parameter));
    inlineFunction(function, std::move(scope));
  }

  [[nodiscard]] bool isCalled(const syntax::Function& function) const {
    return calledFunctions_.contains(&function);
  }

 private:
  using Scope = std::deque<std::pair<std::string_view, Binding>>;
  using Expression = syntax::Expression;
  using Statement = syntax::Statement;
  // An edge of the graph that leads to whichever instruction comes next.
  using PendingEdge = std::pair<Pc, Pc Instruction::*>;

  struct Frame {
    const syntax::Function* function = nullptr;  // null outside all functions
    std::optional<Binding> result = {};
    std::vector<PendingEdge> returns = {};
    std::string loopIndices = {};  // as in ", i = 3, j = 0"
  };

  const Binding& getStorage(const std::string& name, const syntax::Declaration& declaration) {
    const auto [entry, isNew] = storage_.try_emplace(name);
    if (!isNew) return entry->second;
    const VariableId variable =
        program_.addVariable(name, declaration.width, declaration.elementCount);
    if (program_.owners.size() > kMaxProgramBits)
      expressions_.fail(std::format("the variables have more than {} bits", kMaxProgramBits),
                        declaration.name);
    entry->second = bindValue(program_.getLiterals(variable), declaration.elementCount);
    entry->second.variable = variable;
    return entry->second;
  }

  const Binding& getLocal(const syntax::Function& function, const syntax::Declaration& local) {
    return getStorage(std::format("{}.{}", function.name, local.name), local);
  }

  [[noreturn]] void rejectDuplicate(std::string_view name) const {
    expressions_.fail(std::format("'{}' is declared twice", text::abbreviateText(name)), name);
  }

  void declareGlobal(const syntax::Declaration& declaration) {
    if (expressions_.globals.contains(declaration.name)) rejectDuplicate(declaration.name);
    Binding binding;
    if (declaration.values.empty()) {
      binding = getStorage(std::string(declaration.name), declaration);
    } else if (declaration.width == 0) {
      binding = expressions_.compileConstant(declaration.values[0], "the value of a CONST");
    } else {
      aig::BitVector bits;
      for (const Expression& value : declaration.values) {
        const aig::BitVector element =
            expressions_.compileForTarget(value, declaration.width, declaration.name);
        if (std::ranges::max(element) > aig::Literal::True)
          expressions_.fail("the value of a CONST must be a constant", value.token);
        base::append(bits, element);
      }
      binding = bindValue(std::move(bits), declaration.elementCount);
    }
    if (const std::vector<RuntimeError>& errors = expressions_.accesses.errors; !errors.empty())
      expressions_.fail("the value of a CONST has a divisor of 0, or an index out of range",
                        errors[0].sourceSpan);
    expressions_.globals[declaration.name] = std::move(binding);
  }

  void countUnrolled(std::string_view sourceSpan) {
    if (++unrolledCount_ > kMaxUnrolledCount)
      expressions_.fail(
          std::format("unrolling FOR and functions gives more than {} iterations, calls and "
                      "statements, which is the limit; write the loop with WHILE",
                      kMaxUnrolledCount),
          sourceSpan);
  }

  // The instruction gets the accesses of the expressions that were compiled since the last one.
  Pc emit(Instruction instruction) {
    if (statement_ != nullptr && instruction.kind != Instruction::Kind::Halt) {
      instruction.line = statement_->line;
      instruction.text = statement_->text + frame_.loopIndices;
    }
    ExpressionCompiler::Accesses accesses = std::exchange(expressions_.accesses, {});
    base::makeSet(accesses.operands);
    instruction.operands = std::move(accesses.operands);
    instruction.accessedIndices = std::move(accesses.indices);
    instruction.shortCircuits = std::move(accesses.shortCircuits);
    instruction.errors = std::move(accesses.errors);
    const Pc pc = program_.code.add(std::move(instruction));
    backpatchExits(pc);
    exits_ = {{pc, &Instruction::next}};
    return pc;
  }

  void backpatchExits(Pc target) {
    for (const auto& [pc, edge] : exits_) program_.code[pc].*edge = target;
  }

  void emitWrite(Instruction instruction, const Binding& target) {
    instruction.variable = target.getVariable();
    instruction.index = target.index;
    program_.addAssignments(instruction, instruction.variable, target.index, instruction.value);
    emit(std::move(instruction));
  }

  void compileBlock(const std::vector<Statement>& statements) {
    for (const Statement& statement : statements) {
      const ExpressionCompiler::DepthGuard depthGuard(expressions_, statement.token);
      if (frame_.function != nullptr || !frame_.loopIndices.empty()) countUnrolled(statement.token);
      const Statement* outer = std::exchange(statement_, &statement);
      const std::size_t resultCount = liveResults_.size();
      compileStatement(statement);
      liveResults_.resize(resultCount);
      statement_ = outer;
    }
  }

  void compileStatement(const Statement& statement) {
    using enum Statement::Kind;
    switch (statement.kind) {
      case Assign:
      case ReadHigh:
      case ReadLow: return compileWrite(statement);
      case If:
      case Choose:
      case While: return compileBranch(statement);
      case ForUp:
      case ForDown: return unrollLoop(statement);
      case Return: return compileReturn(statement);
      case Call:
        compileCall(statement.expressions[0]);
        // A function that is one expression has emitted nothing.
        if (expressions_.isSubstituted(expressions_.findFunction(statement.expressions[0])))
          emit({Instruction::Kind::Call});
        return;
      case Output:
        expressions_.compileValue(statement.expressions[0]);
        emit({Instruction::Kind::Output});
        return;
      case Declassify:
        emit({.kind = Instruction::Kind::Declassify,
              .value = expressions_.compileValue(statement.expressions[0])});
    }
  }

  void compileWrite(const Statement& statement) {
    const Binding target = expressions_.compileTarget(statement.expressions[0]);
    if (statement.kind == Statement::Kind::Assign) {
      return emitWrite({.kind = Instruction::Kind::Assign,
                        .value = expressions_.compileForTarget(
                            statement.expressions[1], target.bits->size(), statement.token)},
                       target);
    }
    const bool isHigh = statement.kind == Statement::Kind::ReadHigh;
    const VariableId variable = target.getVariable();
    program_.variables[variable].isSecretInput |= isHigh;
    Instruction read{.kind = Instruction::Kind::Read,
                     .agent = isHigh ? ProgramAgent::High : ProgramAgent::Low};
    read.value = program_.bindInput(read, variable, target.bits->size());
    emitWrite(std::move(read), target);
  }

  void compileBranch(const Statement& statement) {
    const auto loopHead = base::toId<Pc>(program_.code.size());  // the calls in the condition
    Instruction branch{.kind = Instruction::Kind::Choose, .value = {program_.branchChoice}};
    if (statement.kind != Statement::Kind::Choose) {
      branch.kind = Instruction::Kind::Test;
      branch.value = expressions_.compileValue(statement.expressions[0], 1);
      if (branch.value.size() != 1)
        expressions_.fail(std::format("a condition has one bit, but this has {}; compare it, as in "
                                      "x != 0, or choose one with [0]",
                                      branch.value.size()),
                          statement.expressions[0].token);
    }
    const aig::Literal condition = branch.value[0];
    const Pc pc = emit(std::move(branch));
    compileGuarded(condition, [&] { compileBlock(statement.body); });
    if (statement.kind == Statement::Kind::While) backpatchExits(loopHead);
    const std::vector<PendingEdge> thenExits =
        std::exchange(exits_, {{pc, &Instruction::otherwise}});
    if (statement.kind == Statement::Kind::While) return;
    compileGuarded(~condition, [&] { compileBlock(statement.elseBody); });
    base::append(exits_, thenExits);
  }

  // Calls `compile` for code that executes only if `condition` holds.
  template <class Compile>
  void compileGuarded(aig::Literal condition, Compile compile) {
    const bool wasUnreachable = expressions_.isUnreachable;
    expressions_.isUnreachable |= condition == aig::Literal::False;
    compile();
    expressions_.isUnreachable = wasUnreachable;
  }

  // The test saves `left`, because a call in `right` may assign its variables.
  aig::BitVector compileShortCircuit(aig::Literal left, const Expression& right) {
    const Binding result = allocateResult("condition ", {right.token, 0, 1});
    const aig::Literal isEvaluated = aig::complementIf(left, right.precedingOperator == "||");
    Instruction test{.kind = Instruction::Kind::Test, .value = {isEvaluated}};
    program_.addAssignments(test, result.getVariable(), {}, {left});
    const Pc pc = emit(std::move(test));
    compileGuarded(isEvaluated, [&] {
      emitWrite(
          {.kind = Instruction::Kind::Assign, .value = expressions_.compileRightOperand(right, 1)},
          result);
    });
    exits_.emplace_back(pc, &Instruction::otherwise);
    expressions_.accesses.operands.push_back(result.getVariable());
    return *result.bits;
  }

  void unrollLoop(const Statement& loop) {
    const std::int64_t first = expressions_.compileInteger(loop.expressions[1], "a bound of FOR");
    const std::int64_t last = expressions_.compileInteger(loop.expressions[2], "a bound of FOR");
    const bool isAscending = loop.kind == Statement::Kind::ForUp;
    if (isAscending ? first > last : first < last) {
      if (loop.expressions[1].kind == Expression::Kind::Number &&
          loop.expressions[2].kind == Expression::Kind::Number)
        expressions_.fail(std::format("this loop is empty; write {} {} {}", first,
                                      isAscending ? "DOWNTO" : "TO", last),
                          loop.expressions[1].token);
      return;
    }
    const std::string outerIndices = frame_.loopIndices;
    const std::string_view name = loop.expressions[0].token;
    for (std::int64_t index = first;; index += isAscending ? 1 : -1) {
      countUnrolled(loop.token);
      frame_.loopIndices =
          std::format("{}, {} = {}", outerIndices, text::abbreviateText(name), index);
      Binding number =
          bindValue(aig::makeConstantVector(std::abs(index), kDefaultNumberWidth), 0, true);
      number.isNegative = index < 0;
      expressions_.locals.emplace_back(name, std::move(number));
      compileBlock(loop.body);
      expressions_.locals.pop_back();
      if (index == last) break;
    }
    frame_.loopIndices = outerIndices;
  }

  void compileReturn(const Statement& statement) {
    if (frame_.function == nullptr)
      expressions_.fail("RETURN can occur only in a FUNCTION", statement.token);
    if (statement.expressions.empty() == frame_.result.has_value())
      expressions_.fail(frame_.result ? "this function has a result, so RETURN needs a value"
                                      : "this function has no result; declare its width, as in "
                                        "FUNCTION f(x 8) 8 { RETURN x }",
                        statement.token);
    if (const std::optional<Binding> result = frame_.result) {
      emitWrite({.kind = Instruction::Kind::Assign,
                 .value = expressions_.compileForTarget(
                     statement.expressions[0], result->bits->size(), frame_.function->name)},
                *result);
    }
    base::append(frame_.returns, std::exchange(exits_, {}));
  }

  Binding compileArgument(const Expression& argument, const syntax::Declaration& parameter) {
    const std::size_t bitCount = parameter.width * std::max<std::size_t>(parameter.elementCount, 1);
    const std::string name = text::abbreviateText(parameter.name);
    if (parameter.isReference) {
      Binding target = expressions_.compileTarget(argument);
      if (!findConstantValue(target.index))
        expressions_.fail(std::format("the index of an argument for VAR {} must be a constant; "
                                      "pass the array and the index",
                                      name),
                          argument.token);
      if (bitCount > 0) expressions_.compileForTarget(argument, bitCount, parameter.name);
      return target;
    }
    if (bitCount > 0)
      return bindValue(expressions_.compileForTarget(argument, bitCount, name),
                       parameter.elementCount);
    return expressions_.compileConstant(
        argument, std::format("the argument for '{}', which has no width,", name));
  }

  // Each call or branch in one statement needs a variable of its own for its result.
  Binding allocateResult(std::string_view name, const syntax::Declaration& declaration) {
    const auto liveCount = std::ranges::count(liveResults_, name);
    liveResults_.push_back(name);
    return getStorage(
        std::format("{}({})", name, liveCount == 0 ? "" : std::to_string(liveCount + 1)),
        declaration);
  }

  // The step of a call copies the arguments, and sets the local variables and the result to 0.
  void emitEntry(const syntax::Function& function, const std::optional<Binding>& result,
                 Scope& scope) {
    Instruction entry{Instruction::Kind::Call};
    const auto initialize = [&](const Binding& target, aig::BitVector value) {
      value.resize(target.bits->size(), aig::Literal::False);
      program_.addAssignments(entry, target.getVariable(), {}, value);
      return target;
    };
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
      Binding& argument = scope[i].second;
      if (!argument.variable && !argument.isNumber)
        argument = initialize(getLocal(function, function.parameters[i]), *argument.bits);
    }
    for (const syntax::Declaration& local : function.locals)
      scope.emplace_back(local.name, initialize(getLocal(function, local), {}));
    if (result) initialize(*result, {});
    emit(std::move(entry));
  }

  void validateCall(const Expression& call, const syntax::Function& function) {
    const std::string name = text::abbreviateText(call.token);
    if (std::ranges::contains(callStack_, &function))
      expressions_.fail(
          std::format("'{}' is recursive, but functions are inlined; write a loop", name),
          call.token);
    if (call.operands.size() != function.parameters.size())
      expressions_.fail(
          std::format("'{}' takes {} argument{}, not {}", name, function.parameters.size(),
                      function.parameters.size() == 1 ? "" : "s", call.operands.size()),
          call.token);
    if (statement_ == nullptr && !expressions_.isSubstituted(function))
      expressions_.fail("a constant can call only a function that is one RETURN", call.token);
    validateLocalNames(function);
    countUnrolled(call.token);
  }

  void validateLocalNames(const syntax::Function& function) const {
    base::HashSet<std::string_view> localNames;
    for (const auto* declarations : {&function.parameters, &function.locals}) {
      for (const syntax::Declaration& local : *declarations) {
        if (!localNames.insert(local.name).second) rejectDuplicate(local.name);
      }
    }
  }

  // The steps of the function precede the instruction whose expression has the call.
  aig::BitVector compileCall(const Expression& call) {
    const syntax::Function& function = expressions_.findFunction(call);
    validateCall(call, function);
    ExpressionCompiler::Accesses outerAccesses;
    const bool takesSteps = !expressions_.isSubstituted(function);
    if (takesSteps) std::swap(outerAccesses, expressions_.accesses);
    Scope scope;
    for (std::size_t i = 0; i < call.operands.size(); ++i)
      scope.emplace_back(function.parameters[i].name,
                         compileArgument(call.operands[i], function.parameters[i]));
    const std::optional<Binding> result = inlineFunction(function, std::move(scope));
    if (takesSteps) expressions_.accesses = std::move(outerAccesses);
    if (!result) return {};
    if (takesSteps) expressions_.accesses.operands.push_back(result->getVariable());
    return *result->bits;
  }

  // Returns the result, if it has one. `scope` has the arguments.
  std::optional<Binding> inlineFunction(const syntax::Function& function, Scope scope) {
    calledFunctions_.insert(&function);
    callStack_.push_back(&function);
    Frame frame{&function};
    if (expressions_.isSubstituted(function)) {
      std::swap(scope, expressions_.locals);
      frame.result = bindValue(expressions_.compileForTarget(function.body[0].expressions[0],
                                                             function.resultWidth, function.name));
    } else {
      if (function.resultWidth > 0)
        frame.result = allocateResult(function.name, {function.name, 0, function.resultWidth});
      emitEntry(function, frame.result, scope);
      std::swap(scope, expressions_.locals);
      std::swap(frame, frame_);
      compileBlock(function.body);
      std::swap(frame, frame_);
      base::append(exits_, frame.returns);
    }
    std::swap(scope, expressions_.locals);
    callStack_.pop_back();
    return frame.result;
  }

  Program& program_;
  ExpressionCompiler expressions_;
  std::map<std::string, Binding> storage_;  // by the name of the variable
  std::vector<PendingEdge> exits_;
  const Statement* statement_ = nullptr;
  Frame frame_;
  std::vector<const syntax::Function*> callStack_;
  std::set<const syntax::Function*> calledFunctions_;
  std::vector<std::string_view> liveResults_;  // of unfinished statements
  std::size_t unrolledCount_ = 0;
};

// NOLINTEND(misc-no-recursion)

}  // namespace

Program parseProgram(std::string_view text, base::Budget& budget) {
  Program program;
  const syntax::Tree tree = syntax::parseTree(text, budget);
  ProgramCompiler compiler(tree, program, budget);
  compiler.compileMain(tree.body);
  Program discarded;
  std::optional<ProgramCompiler> validator;
  for (const syntax::Function& function : tree.functions) {
    if (compiler.isCalled(function)) continue;
    if (std::ranges::contains(function.parameters, std::size_t{0}, &syntax::Declaration::width)) {
      program.notes.push_back(
          std::format("the function '{}' is never called and has a parameter without a width, so "
                      "only its syntax is checked",
                      text::abbreviateText(function.name)));
    } else {
      (validator ? *validator : validator.emplace(tree, discarded, budget))
          .compileUncalled(function);
    }
  }
  return program;
}

}  // namespace tactus::detail::hyper
