#include "helpers/programs.hpp"

#include <algorithm>

#include "helpers/property.hpp"

namespace tactus::detail::test {
namespace {

using Bits = std::vector<bool>;
using Kind = Statement::Kind;

// NOLINTBEGIN(misc-no-recursion): the depth bounds it

class ProgramGenerator {
 public:
  explicit ProgramGenerator(bool isForFlow) : isForFlow_(isForFlow) {}

  TestProgram run() {
    for (const char* name : {"h", "l", "o"})
      program_.start.memory[name].resize(generateBelow(isForFlow_ ? 6 : 3) == 0 ? 2 : 1);
    if (isForFlow_) program_.start.memory["k"].resize(1);
    program_.text = "==DOMAIN==\n";
    for (const auto& [name, bits] : program_.start.memory)
      program_.text += name + " " + std::to_string(bits.size()) + "\n";
    program_.text += "==BEGIN==\n";
    std::vector<std::size_t> body;
    if (isForFlow_) {
      body = {addRead("h", Kind::ReadHigh), addRead("k", Kind::ReadHigh),
              addRead("l", Kind::ReadLow), addRead("o", Kind::ReadLow)};
    }
    if (generateBelow(2) != 0) body.push_back(generateStatement(2));
    body.push_back(generateBelow(4) == 0
                       ? generateStatement(2)
                       : generateLoop({"TRUE", [](const Memory&) { return Bits{true}; }}, 2,
                                      2 + generateBelow(3)));
    program_.text += "==END==\n";
    program_.start.continuation.assign(body.rbegin(), body.rend());
    return program_;
  }

 private:
  Expression generateLeaf(std::size_t width) {
    std::string name = generateElement({"h", "l", "o"});
    if (isForFlow_ && name == "h")
      name = isAssigningOutput_ ? generateElement({"l", "o", "k"}) : generateElement({"h", "k"});
    const std::size_t variableWidth = program_.start.memory[name].size();
    if (variableWidth == width) return {name, [=](const Memory& m) { return m.at(name); }};
    if (width == 2) return generateConcatenation(0);
    const std::size_t bit = generateBelow(variableWidth);
    return {name + "[" + std::to_string(bit) + "]",
            [=](const Memory& m) { return Bits{m.at(name)[bit]}; }};
  }

  Expression generateConcatenation(std::size_t depth) {
    const Expression low = generateExpression(1, depth);
    const Expression high = generateExpression(1, depth);
    return {"(" + low.text + " @ " + high.text + ")",
            [=](const Memory& m) { return Bits{low.value(m)[0], high.value(m)[0]}; }};
  }

  Expression generateExpression(std::size_t width, std::size_t depth) {
    const std::size_t kind = depth == 0 ? 0 : generateBelow(7);
    if (kind < 2) return generateLeaf(width);
    if (kind == 2 && width == 2) return generateConcatenation(depth - 1);
    const Expression left = generateExpression(width, depth - 1);
    const Expression right = kind < 4 ? left : generateExpression(width, depth - 1);
    const std::string text = kind < 4
                                 ? "(!(" + left.text + "))"
                                 : "(" + left.text + (kind == 4 ? " | " : " & ") + right.text + ")";
    return {text, [=](const Memory& m) {
              Bits bits = left.value(m);
              const Bits other = right.value(m);
              for (std::size_t i = 0; i < width; ++i) {
                const bool junction = kind == 4 ? bits[i] || other[i] : bits[i] && other[i];
                bits[i] = junction != (kind < 4);
              }
              return bits;
            }};
  }

  Statement beginStatement(Kind kind, const std::string& text, Expression expression = {}) {
    Statement statement;
    statement.kind = kind;
    statement.line = static_cast<std::size_t>(std::ranges::count(program_.text, '\n')) + 1;
    statement.expression = std::move(expression);
    program_.text += text + "\n";
    return statement;
  }

  std::size_t addStatement(Statement statement) {
    program_.statements.push_back(std::move(statement));
    return program_.statements.size() - 1;
  }

  std::vector<std::size_t> generateBlock(std::size_t depth, std::size_t length) {
    std::vector<std::size_t> statements;
    while (statements.size() < length) statements.push_back(generateStatement(depth));
    return statements;
  }

  std::size_t generateLoop(const Expression& test, std::size_t depth, std::size_t length) {
    Statement statement = beginStatement(Kind::While, "WHILE(" + test.text + ") {", test);
    statement.body = generateBlock(depth - 1, length);
    program_.text += "};\n";
    return addStatement(statement);
  }

  std::size_t addRead(const std::string& name, Kind kind) {
    Statement read =
        beginStatement(kind, name + (kind == Kind::ReadLow ? " <- READL(0);" : " <- READH(0);"));
    read.variable = name;
    return addStatement(read);
  }

  std::size_t generateAssignment() {
    const std::string name = generateElement({"o", "o", "l", "h"});
    isAssigningOutput_ = name == "o";
    const Expression value = generateExpression(program_.start.memory[name].size(), 2);
    isAssigningOutput_ = false;
    Statement assignment = beginStatement(Kind::Assign, name + " := " + value.text + ";", value);
    assignment.variable = name;
    return addStatement(assignment);
  }

  std::size_t generateSimpleStatement(std::size_t kind) {
    if (kind == 7) return addStatement(beginStatement(Kind::Output, "OUT(o, 0);"));
    if (kind >= 3) return generateAssignment();
    if (!isForFlow_) return kind == 0 ? addRead("l", Kind::ReadLow) : addRead("h", Kind::ReadHigh);
    return kind < 2 ? addRead(generateElement({"l", "l", "l", "o"}), Kind::ReadLow)
                    : addRead(generateElement({"h", "k", "l"}), Kind::ReadHigh);
  }

  std::size_t generateStatement(std::size_t depth) {
    const std::size_t kind = generateBelow(depth == 0 ? 8 : 12);
    if (kind < 8) return generateSimpleStatement(kind);
    const Expression test = generateExpression(1, 1);
    if (kind == 8) return generateLoop(test, depth, 1 + generateBelow(2));
    Statement branch = kind == 9 ? beginStatement(Kind::Either, "IF* THEN {")
                                 : beginStatement(Kind::If, "IF(" + test.text + ") THEN {", test);
    branch.body = generateBlock(depth - 1, 1 + generateBelow(2));
    const std::size_t length = generateBelow(3);
    program_.text += length == 0 ? "" : "} ELSE {\n";
    branch.otherwise = generateBlock(depth - 1, length);
    program_.text += "};\n";
    return addStatement(branch);
  }

  TestProgram program_;
  bool isForFlow_;
  bool isAssigningOutput_ = false;
};

// NOLINTEND(misc-no-recursion)

}  // namespace

int TestProgram::getNextAgent(const MachineState& machine) const {
  const Kind kind =
      machine.continuation.empty() ? Kind::Output : statements[machine.continuation.back()].kind;
  if (kind == Kind::ReadHigh) return 0;
  return kind == Kind::ReadLow ? 1 : 2;
}

std::vector<MachineState> TestProgram::computeSuccessors(MachineState machine) const {
  if (machine.continuation.empty()) return {machine};
  const Statement& statement = statements[machine.continuation.back()];
  const Bits value =
      statement.expression.value ? statement.expression.value(machine.memory) : Bits();
  if (statement.kind != Kind::While || !value[0]) machine.continuation.pop_back();
  const auto enterBlock = [&](const std::vector<std::size_t>& block) {
    MachineState next = machine;
    next.continuation.insert(next.continuation.end(), block.rbegin(), block.rend());
    return next;
  };
  switch (statement.kind) {
    case Kind::Assign: machine.memory[statement.variable] = value; return {machine};
    case Kind::Output: return {machine};
    case Kind::Either: return {enterBlock(statement.body), enterBlock(statement.otherwise)};
    case Kind::If:
    case Kind::While: return {enterBlock(value[0] ? statement.body : statement.otherwise)};
    case Kind::ReadHigh:
    case Kind::ReadLow: break;
  }
  std::vector<MachineState> machines;
  Bits& bits = machine.memory[statement.variable];
  for (std::size_t number = 0; number < 1U << bits.size(); ++number) {
    for (std::size_t i = 0; i < bits.size(); ++i) bits[i] = ((number >> i) & 1U) != 0;
    machines.push_back(machine);
  }
  return machines;
}

TestProgram generateProgram() {
  return ProgramGenerator(false).run();
}

TestProgram generateFlowProgram() {
  return ProgramGenerator(true).run();
}

}  // namespace tactus::detail::test
