#include "hyper/ghost_variables.hpp"

#include <algorithm>
#include <format>
#include <optional>
#include <string>
#include <utility>

#include "text/input_error.hpp"

namespace tactus::detail::hyper {
namespace {

VariableId addGhostVariable(Program& program, std::string_view name, std::size_t width) {
  if (program.names.find(name))
    throw text::InputError(std::format(
        "the variable name '{}' is reserved for a ghost variable of the property; rename it",
        name));
  return program.addVariable(name, width);
}

void assignGhost(Program& program, Instruction& instruction, VariableId ghost,
                 aig::BitVector value) {
  value.resize(program.variables[ghost].width, aig::Literal::False);
  program.addAssignments(instruction, ghost, {}, value);
}

aig::BitVector listBranchConditions(const Instruction& instruction) {
  aig::BitVector conditions = instruction.isBranch() ? instruction.value : aig::BitVector();
  base::append(conditions, instruction.shortCircuits);
  return conditions;
}

// Records the `value` of each instruction that satisfies `isRecorded`.
std::optional<StreamHistory> addHistory(Program& program, std::string_view prefix,
                                        bool (Instruction::*isRecorded)() const) {
  std::size_t width = 0;
  for (const Instruction& instruction : program.code) {
    if ((instruction.*isRecorded)()) width = std::max(width, instruction.value.size());
  }
  if (width == 0) return std::nullopt;
  StreamHistory history{
      {}, addGhostVariable(program, std::format("{}_count", prefix), kStreamCounterWidth)};
  program.variables[history.counter].isHidden = true;
  for (std::size_t age = 0; age <= kMaxStreamLag; ++age) {
    history.values.push_back(addGhostVariable(program, std::format("{}{}_", prefix, age), width));
    program.variables[history.values.back()].isHidden = true;
  }
  const aig::BitVector increment = aig::makeSum(program.graph, program.getLiterals(history.counter),
                                                aig::makeConstantVector(1, kStreamCounterWidth));
  for (Instruction& instruction : program.code) {
    if (!(instruction.*isRecorded)()) continue;
    aig::BitVector latest = instruction.value;
    // READL chooses a value of the whole width, and its variable takes the low bits.
    if (instruction.isPublicRead()) {
      latest = program.bindInput(instruction, history.values[0], width);
      std::copy_n(latest.begin(), instruction.value.size(), instruction.value.begin());
      instruction.assignments.clear();
      program.addAssignments(instruction, instruction.variable, instruction.index,
                             instruction.value);
    }
    assignGhost(program, instruction, history.counter, increment);
    for (const VariableId ghost : history.values)
      assignGhost(program, instruction, ghost, std::exchange(latest, program.getLiterals(ghost)));
  }
  return history;
}

}  // namespace

void addInputHistory(Program& program) {
  program.inputHistory = addHistory(program, "readl", &Instruction::isPublicRead);
}

void addDeclassifiedHistory(Program& program) {
  program.declassifiedHistory = addHistory(program, "declassify", &Instruction::isDeclassification);
}

std::vector<VariableId> addLeakageVariables(Program& program) {
  std::size_t branchWidth = 1;
  std::size_t indexWidth = 0;
  for (const Instruction& instruction : program.code) {
    branchWidth = std::max(branchWidth, listBranchConditions(instruction).size());
    indexWidth = std::max(indexWidth, instruction.accessedIndices.size());
  }
  std::vector ghosts{addGhostVariable(program, kBranchGhostName, branchWidth)};
  if (indexWidth > 0) ghosts.push_back(addGhostVariable(program, kIndexGhostName, indexWidth));
  for (Instruction& instruction : program.code) {
    if (aig::BitVector conditions = listBranchConditions(instruction); !conditions.empty())
      assignGhost(program, instruction, ghosts[0], std::move(conditions));
    if (!instruction.accessedIndices.empty())
      assignGhost(program, instruction, ghosts[1], instruction.accessedIndices);
  }
  return ghosts;
}

void addMentionedGhosts(std::string_view formula, Program& program) {
  const auto isMentioned = [&](std::string_view prefix, std::string_view firstName,
                               std::string_view secondName) {
    return formula.contains(prefix) && !program.names.find(firstName) &&
           !program.names.find(secondName);
  };
  if (isMentioned("readl", "readl0_", "readl_count")) addInputHistory(program);
  if (isMentioned("declassify", "declassify0_", "declassify_count"))
    addDeclassifiedHistory(program);
  if (isMentioned(kBranchGhostName, kBranchGhostName, kIndexGhostName) ||
      isMentioned(kIndexGhostName, kBranchGhostName, kIndexGhostName))
    addLeakageVariables(program);
}

}  // namespace tactus::detail::hyper
