#include "hyper/flow_properties.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <format>
#include <string_view>
#include <utility>
#include <vector>

#include "hyper/ghost_variables.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::hyper {
namespace {

using PropertyKind = FlowProperty::Kind;
using VariableSet = SecurityPolicy::VariableSet;

// A flow-insensitive taint analysis: whether no branch depends on READH or on agent 2.
bool isControlFlowPublic(const Program& program, base::Budget& budget) {
  base::IdVector<VariableId, std::vector<const Instruction*>> uses(program.variables.size());
  for (const Instruction& instruction : program.code) {
    if (instruction.kind == Instruction::Kind::Choose) return false;
    for (const VariableId operand : instruction.operands) uses[operand].push_back(&instruction);
  }
  VariableSet worklist = findReadVariables(program, ProgramAgent::High);
  while (!worklist.empty()) {
    budget.poll();
    const VariableId tainted = worklist.back();
    worklist.pop_back();
    for (const Instruction* use : std::exchange(uses[tainted], {})) {
      if (use->isBranch()) return false;
      for (const Assignment& assignment : use->assignments)
        worklist.push_back(program.words[assignment.target].variable);
    }
  }
  return true;
}

// Whether two runs read the same public stream iff they always agree on `publicVariables`.
bool doVariablesTrackInputs(const Program& program, const VariableSet& publicVariables,
                            base::Budget& budget) {
  const auto overwritesInput = [&](const Instruction& instruction) {
    return instruction.isWrite() && (!instruction.isPublicRead() || !instruction.index.empty()) &&
           base::setContains(publicVariables, instruction.variable);
  };
  return publicVariables.empty() || (std::ranges::none_of(program.code, overwritesInput) &&
                                     isControlFlowPublic(program, budget));
}

// Writes formulas about the paths p and q.
class FlowFormulaWriter {
 public:
  enum class Detail : std::uint8_t { Full, Brief };

  FlowFormulaWriter(const SecurityPolicy& policy, const Program& program, Detail detail)
      : policy_(policy),
        program_(program),
        detail_(detail),
        isShifted_(policy.getKind() == PropertyKind::SimulationSecurity ||
                   policy.getKind() == PropertyKind::GeneralisedNonInterference) {}

  [[nodiscard]] std::string writeDeterminism() const {
    if (policy_.getKind() == PropertyKind::ObservationalDeterminism)
      return quantify(std::format("G({})", writeEqualOutputs()));
    return std::format(
        R"f([<<{{3}}>>p (STUT). <<{{3}}>>q (STUT).] "G F !stut_p & G F !stut_q & G({})")f",
        writeEqualOutputs());
  }

  // Runs in lockstep can always go on to read equal inputs. So if no agent plays for the formula,
  // the premise matters only up to the first difference, which makes it a safety formula.
  [[nodiscard]] std::string writeLockstepCondition(const VariableSet& publicVariables) const {
    const std::string inputs = writeEqualVariables(publicVariables);
    if (publicVariables.empty()) return quantify(std::format("G({})", writeEqualOutputs()));
    if (isShifted_) return quantify(std::format("G({}) -> G({})", inputs, writeEqualOutputs()));
    return quantify(std::format("({}) W !({})", writeEqualOutputs(), inputs));
  }

  // An index in the argument of DECLASSIFY leaks before the value is declassified.
  [[nodiscard]] std::string writeConstantTime(const VariableSet& leakage) const {
    const std::string equalLeakage = writeEqualVariables(leakage);
    std::vector<std::string> releases;
    if (program_.inputHistory)
      releases.push_back(
          std::format("!({})", writeEqualVariables({program_.inputHistory->values[0]})));
    if (program_.declassifiedHistory)
      releases.push_back(
          std::format("{} & !({})", equalLeakage,
                      writeEqualVariables({program_.declassifiedHistory->values[0]})));
    return quantify(releases.empty()
                        ? std::format("G({})", equalLeakage)
                        : std::format("({}) W ({})", equalLeakage, join(releases, " | ")));
  }

  // The outputs agree until the streams differ, or up to and including the step at which a lag
  // overflows a counter of `counterWidth` bits.
  [[nodiscard]] std::string writeNecessaryCondition(std::size_t counterWidth) const {
    return quantify(std::format("({0}) W (!({1}) | ({0}) & ({2}))", writeEqualOutputs(),
                                writeEqualStreams(counterWidth), writeLagOverflow(counterWidth)));
  }

  // The outputs agree for ever, unless the streams differ before a lag overflows.
  [[nodiscard]] std::string writeSufficientCondition(std::size_t counterWidth) const {
    return quantify(std::format("(({0}) & !({2})) W (!({1}) | G({0}))", writeEqualOutputs(),
                                writeEqualStreams(counterWidth), writeLagOverflow(counterWidth)));
  }

  // A necessary condition at any lag: the outputs agree while READL reads only zeros.
  [[nodiscard]] std::string writeZeroStreamCondition(VariableId latest) const {
    return quantify(std::format("({0}) W ({1}_p != 0 | {2}{1}_q != 0)", writeEqualOutputs(),
                                program_.names[latest], isShifted_ ? "X " : ""));
  }

 private:
  [[nodiscard]] std::string quantify(std::string_view body) const {
    std::string coalition = isShifted_ ? "2" : "";
    for (const VariableId input : policy_.findFreeInputs())
      coalition.append(",").append(program_.names[input]);
    return std::format(R"([<<{{}}>>p. <<{{{}}}>>q{}.] "{}")", coalition,
                       isShifted_ ? " (SHIFT)" : "", body);
  }

  [[nodiscard]] std::string join(const std::vector<std::string>& terms,
                                 std::string_view separator) const {
    if (detail_ == Detail::Brief && terms.size() > 3)
      return std::format("{0}{1}...{1}{2}", terms.front(), separator, terms.back());
    std::string text;
    for (const std::string& term : terms) text.append(text.empty() ? "" : separator).append(term);
    return text;
  }

  [[nodiscard]] std::string writeBitOfP(VariableId variable, std::size_t index) const {
    return std::format("{}{}_p", program_.names[variable], index);
  }
  [[nodiscard]] std::string writeBitOfQ(VariableId variable, std::size_t index) const {
    return std::format("{}{}{}_q", isShifted_ ? "X " : "", program_.names[variable], index);
  }

  [[nodiscard]] std::string writeEqualWords(VariableId inP, VariableId inQ) const {
    return std::format("{}_p == {}{}_q", program_.names[inP], isShifted_ ? "X " : "",
                       program_.names[inQ]);
  }

  [[nodiscard]] std::string writeEqualVariables(const VariableSet& variables) const {
    std::string text;
    for (const VariableId variable : variables) {
      text.append(text.empty() ? "" : " & ").append(writeEqualWords(variable, variable));
    }
    return text.empty() ? "true" : text;
  }

  [[nodiscard]] std::string writeEqualOutputs() const {
    return writeEqualVariables(policy_.getOutputs());
  }

  // The counter of p minus that of q is `lag`, modulo 2 to the power of `counterWidth`.
  [[nodiscard]] std::string writeLag(const StreamHistory& history, std::size_t counterWidth,
                                     std::size_t lag) const {
    if (lag == 0)
      return std::format("{0}_p[{1}:0] == {2}{0}_q[{1}:0]", program_.names[history.counter],
                         counterWidth - 1, isShifted_ ? "X " : "");
    std::vector<std::string> cases;
    for (std::size_t count = 0; count < std::size_t{1} << counterWidth; ++count) {
      std::vector<std::string> literals;
      for (std::size_t i = 0; i < counterWidth; ++i) {
        const auto getSign = [&](std::size_t value) { return ((value >> i) & 1U) != 0 ? "" : "!"; };
        literals.push_back(getSign(count + lag) + writeBitOfP(history.counter, i));
        literals.push_back(getSign(count) + writeBitOfQ(history.counter, i));
      }
      cases.push_back(join(literals, " & "));
    }
    return join(cases, " | ");
  }

  [[nodiscard]] std::vector<StreamHistory> listHistories() const {
    std::vector<StreamHistory> histories;
    if (program_.inputHistory) histories.push_back(*program_.inputHistory);
    if (program_.declassifiedHistory) histories.push_back(*program_.declassifiedHistory);
    return histories;
  }

  // A lag changes by at most 1 in a step, so it passes this value before it wraps around.
  [[nodiscard]] std::string writeLagOverflow(std::size_t counterWidth) const {
    std::vector<std::string> overflows;
    for (const StreamHistory& history : listHistories())
      overflows.push_back(writeLag(history, counterWidth, std::size_t{1} << (counterWidth - 1)));
    return join(overflows, " | ");
  }

  // The latest value of the run that is behind equals the value of that index in the other run.
  [[nodiscard]] std::string writeEqualStreams(std::size_t counterWidth) const {
    const std::size_t modulus = std::size_t{1} << counterWidth;
    std::vector<std::string> cases;
    for (const StreamHistory& history : listHistories()) {
      const auto addCase = [&](std::size_t lag, std::size_t ageInP, std::size_t ageInQ) {
        cases.push_back(
            std::format("({} -> {})", writeLag(history, counterWidth, lag),
                        writeEqualWords(history.values[ageInP], history.values[ageInQ])));
      };
      addCase(0, 0, 0);
      for (std::size_t lag = 1; lag < modulus / 2; ++lag) {
        addCase(lag, lag, 0);
        addCase(modulus - lag, 0, lag);
      }
    }
    return join(cases, " & ");
  }

  const SecurityPolicy& policy_;
  const Program& program_;
  Detail detail_;
  bool isShifted_;  // q runs one step behind p
};

}  // namespace

Verdict decideFlowProperty(const SecurityPolicy& policy, Program& program, base::Budget& budget,
                           const FlowQueryChecker& checkQuery) {
  using Writer = FlowFormulaWriter;
  const Writer full(policy, program, Writer::Detail::Full);
  const Writer brief(policy, program, Writer::Detail::Brief);
  const auto check = [&](auto write, const auto&... arguments) {
    return checkQuery({(full.*write)(arguments...), (brief.*write)(arguments...)});
  };
  addDeclassifiedHistory(program);
  if (policy.getKind() == PropertyKind::ConstantTime) {
    addInputHistory(program);
    return check(&Writer::writeConstantTime, addLeakageVariables(program));
  }
  if (!program.declassifiedHistory) {
    if (!policy.comparesInputs()) return check(&Writer::writeDeterminism);
    const VariableSet publicVariables = findReadVariables(program, ProgramAgent::Low);
    if (doVariablesTrackInputs(program, publicVariables, budget))
      return check(&Writer::writeLockstepCondition, publicVariables);
  }

  if (policy.comparesInputs()) addInputHistory(program);
  for (std::size_t counterWidth = 1; counterWidth <= kStreamCounterWidth; ++counterWidth) {
    if (check(&Writer::writeNecessaryCondition, counterWidth) == Verdict::Fails)
      return Verdict::Fails;
    if (check(&Writer::writeSufficientCondition, counterWidth) == Verdict::Holds)
      return Verdict::Holds;
    if (counterWidth == 1 && program.inputHistory && !program.declassifiedHistory &&
        check(&Writer::writeZeroStreamCondition, program.inputHistory->values[0]) == Verdict::Fails)
      return Verdict::Fails;
  }
  throw text::InputError(std::format(
      "the verdict depends on runs of which one is more than {0} READLs{1} ahead of the other, "
      "which is the limit; execute those before a branch on a secret or an IF*",
      kMaxStreamLag, program.declassifiedHistory ? " or DECLASSIFYs" : ""));
}

}  // namespace tactus::detail::hyper
