// The information-flow properties compare runs by their public input streams.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "helpers/formulas.hpp"
#include "helpers/programs.hpp"
#include "helpers/property.hpp"
#include "hyper_helpers.hpp"
#include "tactus/hyper.hpp"

namespace tactus::detail::test {
namespace {

using testing::HasSubstr;
using PropertyKind = FlowProperty::Kind;

// An explicit safety game in which two interpreters take turns, and share a queue of the public
// values that only one of them has read.
class InputStreamOracle {
 public:
  InputStreamOracle(const TestProgram& program, PropertyKind kind)
      : program_(program), kind_(kind) {}

  // Returns nullopt if the verdict depends on a state that was not expanded.
  std::optional<bool> decide() {
    const std::size_t start = internMachine(program_.start);
    internState({.machines = {start, start}});
    while (successors_.size() < std::min(states_.size(), kMaxStates))
      successors_.push_back(expand(State(states_[successors_.size()])));
    if (canForceLeak(false)) return false;
    return canForceLeak(true) ? std::nullopt : std::optional(true);
  }

 private:
  static constexpr std::size_t kMaxStates = 4000;
  static constexpr std::size_t kMaxQueueLength = 3;

  struct State {
    std::array<std::size_t, 2> machines;
    std::size_t turn = 0;
    std::size_t leader = 0;  // the run that has read the values in `queue`
    std::vector<std::size_t> queue = {};

    auto operator<=>(const State&) const = default;
  };

  std::size_t internMachine(const MachineState& machine) {
    const auto [entry, isNew] = machineIds_.try_emplace(machine, machines_.size());
    if (isNew) machines_.push_back(machine);
    return entry->second;
  }

  std::size_t internState(const State& state) {
    const auto [entry, isNew] = stateIds_.try_emplace(state, states_.size());
    if (isNew) states_.push_back(state);
    return entry->second;
  }

  const std::vector<std::size_t>& getNextMachines(std::size_t machine) {
    std::vector<std::size_t>& ids = nextMachines_[machine];
    if (!ids.empty()) return ids;
    for (const MachineState& next : program_.computeSuccessors(machines_[machine]))
      ids.push_back(internMachine(next));
    return ids;
  }

  [[nodiscard]] Statement::Kind getNextKind(const State& state) const {
    const MachineState& machine = machines_[state.machines[state.turn]];
    return machine.continuation.empty() ? Statement::Kind::Output
                                        : program_.statements[machine.continuation.back()].kind;
  }

  [[nodiscard]] bool isLeak(const State& state) const {
    return state.turn == 0 && machines_[state.machines[0]].memory.at("o") !=
                                  machines_[state.machines[1]].memory.at("o");
  }

  [[nodiscard]] bool isDefenderTurn(const State& state) const {
    if (state.turn == 0 || kind_ == PropertyKind::NonInterference) return false;
    if (getNextKind(state) == Statement::Kind::Either) return true;
    return kind_ == PropertyKind::GeneralisedNonInterference &&
           getNextKind(state) == Statement::Kind::ReadHigh &&
           program_.statements[machines_[state.machines[1]].continuation.back()].variable == "k";
  }

  std::vector<std::size_t> expand(const State& state) {
    if (isLeak(state) || state.queue.size() > kMaxQueueLength) return {};
    const std::vector<std::size_t>& options = getNextMachines(state.machines[state.turn]);
    std::vector<std::size_t> targets;
    const auto addTarget = [&](State next, std::size_t option) {
      next.machines[state.turn] = options[option % options.size()];
      next.turn = 1 - state.turn;
      if (next.queue.empty()) next.leader = 0;
      targets.push_back(internState(next));
    };
    if (getNextKind(state) != Statement::Kind::ReadLow) {
      for (std::size_t option = 0; option < options.size(); ++option) addTarget(state, option);
    } else if (!state.queue.empty() && state.leader != state.turn) {
      State next = state;
      next.queue.erase(next.queue.begin());
      addTarget(next, state.queue[0]);
    } else {
      const Memory& memory = program_.start.memory;
      const std::size_t width = std::max(memory.at("l").size(), memory.at("o").size());
      for (std::size_t value = 0; value < std::size_t{1} << width; ++value) {
        State next = state;
        next.leader = state.turn;
        next.queue.push_back(value);
        addTarget(next, value);
      }
    }
    return targets;
  }

  // The attacker's attractor of the leaks, and optionally of the unexpanded states.
  [[nodiscard]] bool canForceLeak(bool isFrontierLeak) const {
    std::vector<std::vector<std::size_t>> predecessors(states_.size());
    std::vector<std::size_t> remaining(states_.size());
    std::vector<std::size_t> attractor;
    for (std::size_t id = 0; id < states_.size(); ++id) {
      if (id >= successors_.size() || successors_[id].empty()) {
        if (isFrontierLeak || isLeak(states_[id])) attractor.push_back(id);
        continue;
      }
      remaining[id] = isDefenderTurn(states_[id]) ? successors_[id].size() : 1;
      for (const std::size_t target : successors_[id]) predecessors[target].push_back(id);
    }
    for (std::size_t i = 0; i < attractor.size(); ++i) {
      for (const std::size_t source : predecessors[attractor[i]]) {
        if (remaining[source] == 0) continue;
        if (--remaining[source] == 0) attractor.push_back(source);
      }
    }
    return remaining[0] == 0;
  }

  const TestProgram& program_;
  PropertyKind kind_;
  std::vector<MachineState> machines_;
  std::map<MachineState, std::size_t> machineIds_;
  std::map<std::size_t, std::vector<std::size_t>> nextMachines_;
  std::vector<State> states_;
  std::map<State, std::size_t> stateIds_;
  std::vector<std::vector<std::size_t>> successors_;
};

TEST(InputStream, PropertiesAndTheirFormulasAgreeWithAnExplicitEnumeration) {
  std::map<bool, std::size_t> verdictCounts;
  checkProperty(300, [&] {
    const TestProgram program = generateFlowProgram();
    const PropertyKind kind =
        generateElement({PropertyKind::NonInterference, PropertyKind::SimulationSecurity,
                         PropertyKind::GeneralisedNonInterference});
    const std::optional<bool> holds = InputStreamOracle(program, kind).decide();
    if (!holds) return;
    ++verdictCounts[*holds];
    const Verdict expected = *holds ? Verdict::Holds : Verdict::Fails;
    const HyperResult result =
        tactus::hyper({.program = program.text, .property = FlowProperty{kind}});
    require(result.verdict == expected, program.text + result.formula + result.error.message);
    require(tactus::hyper({program.text, result.formula}).verdict == expected,
            program.text + result.formula);
    const HyperResult bySat = tactus::hyper(
        {.program = program.text, .property = FlowProperty{kind}, .limits = generateSatEngine()});
    require(bySat.verdict == expected, "SAT: " + program.text + bySat.error.message);
  });
  EXPECT_GT(verdictCounts[true], 30);
  EXPECT_GT(verdictCounts[false], 30);
}

HyperResult checkBody(const std::string& body, FlowProperty property) {
  return tactus::hyper({.program = "==DOMAIN== h 2 l 2 a 2 o 2 ==BEGIN== " + body + " ==END==",
                        .property = std::move(property)});
}

void expectVerdict(const std::string& body, Verdict expected) {
  for (const PropertyKind kind : {PropertyKind::NonInterference, PropertyKind::SimulationSecurity,
                                  PropertyKind::GeneralisedNonInterference})
    EXPECT_EQ(checkBody("WHILE(TRUE) { h <- READH(0); " + body + " }", {kind}).verdict, expected)
        << body;
}

TEST(InputStream, WritingASecretToAPublicVariableDoesNotMakeItPublic) {
  expectVerdict("l <- READL(0); l := h; o := l", Verdict::Fails);
  expectVerdict("l <- READL(0); l <- READH(0); o := l", Verdict::Fails);
  expectVerdict("l <- READH(0); o := l", Verdict::Fails);
  expectVerdict("o <- READL(0); o := h", Verdict::Fails);
  expectVerdict("l <- READL(0); o := l; l := h", Verdict::Holds);
}

TEST(InputStream, EveryReadlIsPublic) {
  expectVerdict("l <- READL(0); a <- READL(0); o := a & l", Verdict::Holds);
}

TEST(InputStream, TheNthReadGetsTheNthValueAtAnyStep) {
  const auto branch = [](const std::string& first, const std::string& second) {
    return "IF(h[0]) THEN { " + first + second + " } ELSE { " + second + first + " }; ";
  };
  expectVerdict(branch("l <- READL(0);", "OUT(h, 0);") + "o := l", Verdict::Holds);
  expectVerdict(branch("l <- READL(0); a <- READL(0);", "OUT(h, 0); OUT(h, 0);") + "o := l & !a",
                Verdict::Holds);
  expectVerdict(branch("l <- READL(0);", "a <- READL(0);") + "o := l", Verdict::Fails);
  expectVerdict("IF(h[0]) THEN { l <- READL(0) } ELSE { OUT(h, 0) }; o := l", Verdict::Fails);
  expectVerdict("IF(h[0]) THEN { l <- READL(0) } ELSE { OUT(h, 0) }; o := !o", Verdict::Holds);
  expectVerdict("l <- READL(0); IF(l[0]) THEN { OUT(l, 0) }; o := l", Verdict::Holds);
}

TEST(InputStream, ALagBeyondTheLimitGivesNoWrongVerdict) {
  const std::string reads = repeatText("l <- READL(0);", 9);
  const std::string delay = repeatText("OUT(h, 0);", 9);
  const std::string prefix =
      "h <- READH(0); IF(h[0]) THEN { " + reads + delay + " } ELSE { " + delay + reads + " }; ";
  const FlowProperty property{PropertyKind::NonInterference};
  EXPECT_EQ(checkBody(prefix + "o := h", property).verdict, Verdict::Fails);
  EXPECT_THAT(checkBody(prefix + "o := l", property).error.message,
              HasSubstr("more than 7 READLs"));
}

TEST(SecurityPolicy, ASecretThatIsConstantOrPublicNeverGivesHolds) {
  for (const auto& [name, kind] : flowPropertyNames()) {
    EXPECT_THAT(checkBody("o := h", {kind}).error.message, HasSubstr("'h' is never read")) << name;
    EXPECT_THAT(checkBody("h <- READH(0); o := a", {kind}).error.message,
                HasSubstr("'a' is used but never written"));
    EXPECT_THAT(checkBody("h <- READH(0); o := h & FALSE", {kind, {"a"}}).error.message,
                HasSubstr("'a' is never read"));
    EXPECT_THAT(checkBody("a <- READL(0); o := a & FALSE", {kind, {"a"}}).error.message,
                HasSubstr("'a' is read by READL"));
    EXPECT_NE(checkBody("h <- READL(0); o := h", {kind}).verdict, Verdict::Holds);
    EXPECT_NE(tactus::hyper(
                  {.program = "==DOMAIN== pin 2 o 2 ==BEGIN== pin <- READL(0); o := pin ==END==",
                   .property = FlowProperty{kind}})
                  .verdict,
              Verdict::Holds);
  }
}

TEST(SecurityPolicy, AListOfLowVariablesMustCoverEveryReadl) {
  const std::string body = "h <- READH(0); l <- READL(0); a <- READL(0); o := a";
  EXPECT_THAT(checkBody(body, {PropertyKind::NonInterference, {}, {"l"}}).error.message,
              HasSubstr("'a' is read by READL but is not listed as low"));
  EXPECT_EQ(checkBody(body, {PropertyKind::NonInterference, {}, {"l", "a"}}).verdict,
            Verdict::Holds);
}

}  // namespace
}  // namespace tactus::detail::test
