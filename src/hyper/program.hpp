// A bit-vector program as a control-flow graph. Loops with constant bounds are unrolled, and
// functions are inlined. Each value is a word of one and-inverter graph, over the bits of the state
// before the instruction and the bits that an agent chooses in it.
//
// An edge leads to a greater `Pc`, unless it closes a WHILE or is the self-loop of `Halt`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aig/bit_vector.hpp"
#include "base/budget.hpp"
#include "hyper/variable_table.hpp"

namespace tactus::detail::hyper {

enum class Pc : std::uint32_t {};

enum class ProgramAgent : std::uint8_t { High, Low, Nondeterminism, Scheduler };

inline constexpr std::size_t kMaxProgramBits = 200'000;
// The pseudo-bit that agent 2 chooses at IF*.
inline constexpr BitId kBranchBit{~std::uint32_t{1}};

struct Assignment {
  WordId target;
  aig::BitVector bits;
};

// An index that is out of range, or a division by zero.
struct RuntimeError {
  aig::Literal condition;
  std::string_view sourceSpan;
  aig::BitVector index;  // empty for a division
  std::string range;     // as in "'key' has 32 elements"
};

struct Instruction {
  // `Shift` is the state before the first, which only a shifted copy has.
  enum class Kind : std::uint8_t {
    Assign,
    Read,
    Output,
    Test,
    Choose,
    Halt,
    Shift,
    Declassify,
    Call
  };

  Kind kind;
  std::size_t line = 0;
  std::string text = {};
  ProgramAgent agent = ProgramAgent::Nondeterminism;
  Pc next = {};
  Pc otherwise = {};
  VariableId variable = {};   // the target of an assignment or read
  aig::BitVector index = {};  // of the target element; empty for a whole variable
  aig::BitVector value = {};  // what is assigned, read or declassified, or the condition
  std::vector<Assignment> assignments = {};  // simultaneous, with distinct targets
  // The agent chooses `inputCount` consecutive bits from this one on.
  BitId firstInput = {};
  std::size_t inputCount = 0;
  std::vector<VariableId> operands = {};  // the set of variables in its expressions
  aig::BitVector accessedIndices = {};    // all array indices that are not constant, concatenated
  aig::BitVector shortCircuits = {};  // for each && and ||, whether C evaluates its right operand
  std::vector<RuntimeError> errors = {};

  [[nodiscard]] bool isWrite() const { return kind == Kind::Assign || kind == Kind::Read; }
  [[nodiscard]] bool isPublicRead() const {
    return kind == Kind::Read && agent == ProgramAgent::Low;
  }
  [[nodiscard]] bool isDeclassification() const { return kind == Kind::Declassify; }
  [[nodiscard]] bool isBranch() const { return kind == Kind::Test || kind == Kind::Choose; }
};

// Ghost variables that record a stream of values. No statement can use or overwrite them.
struct StreamHistory {
  std::vector<VariableId> values;  // the latest, newest first, each as wide as the widest value
  VariableId counter;              // of the values, modulo 2 to the power of its width
};

struct Program : VariableTable {
  // What a variable of `graph` stands for.
  struct Leaf {
    BitId bit = {};
    bool isChoice = false;  // the value that is read for `bit`, instead of its current value
  };

  Program();

  VariableId addVariable(std::string_view name, std::size_t width, std::size_t elementCount = 0);
  [[nodiscard]] aig::BitVector getLiterals(VariableId variable) const;
  // Makes `read` choose the first `count` bits of `variable`, and returns the chosen bits.
  aig::BitVector bindInput(Instruction& read, VariableId variable, std::size_t count) const;
  // Writes `value` to the element `index` of `variable`, or to all of it if `index` is empty.
  void addAssignments(Instruction& instruction, VariableId variable, const aig::BitVector& index,
                      const aig::BitVector& value);

  std::string_view text;
  aig::Graph graph;
  base::IdVector<aig::NodeId, Leaf> leaves;
  base::IdVector<BitId, aig::Literal> stateLiterals;
  base::IdVector<BitId, aig::Literal> choiceLiterals;
  aig::Literal branchChoice;
  base::IdVector<Pc, Instruction> code;
  Pc shift = {};                                     // it leads to the first statement
  std::optional<StreamHistory> inputHistory;         // of READL
  std::optional<StreamHistory> declassifiedHistory;  // of DECLASSIFY
  std::vector<std::string> notes;
};

// The value of `bits`, if all are constant and it fits.
std::optional<std::uint64_t> findConstantValue(const aig::BitVector& bits);

// The set of variables that READH or READL writes, as `reader` is `High` or `Low`.
std::vector<VariableId> findReadVariables(const Program& program, ProgramAgent reader);

// The result refers to `text`. Throws `InputError`.
Program parseProgram(std::string_view text, base::Budget& budget);

}  // namespace tactus::detail::hyper
