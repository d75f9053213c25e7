// Random bit-vector programs, with an interpreter that follows their syntax.
#pragma once

#include <compare>
#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace tactus::detail::test {

using Memory = std::map<std::string, std::vector<bool>>;

struct Expression {
  std::string text;
  std::function<std::vector<bool>(const Memory&)> value;
};

struct Statement {
  enum class Kind { Assign, ReadHigh, ReadLow, Output, If, Either, While };

  Kind kind = Kind::Output;
  std::size_t line = 0;
  std::string variable;
  Expression expression;
  std::vector<std::size_t> body;  // indices into `TestProgram::statements`
  std::vector<std::size_t> otherwise;
};

struct MachineState {
  std::vector<std::size_t> continuation;  // the next statement comes last
  Memory memory;

  auto operator<=>(const MachineState&) const = default;
};

// Its variables are h, l and o.
struct TestProgram {
  std::string text;
  std::vector<Statement> statements;
  MachineState start;

  [[nodiscard]] int getNextAgent(const MachineState& machine) const;
  // For a read they are in the order of the values, and for IF* that of the branches.
  [[nodiscard]] std::vector<MachineState> computeSuccessors(MachineState machine) const;
};

TestProgram generateProgram();
// For information-flow properties. It also has a key k, initialises every variable, reads into l
// and o from either channel, and assigns h to o only through other variables or branches.
TestProgram generateFlowProgram();

}  // namespace tactus::detail::test
