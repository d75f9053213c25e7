// Verdicts and plays on random programs, against an explicit game and an interpreter.
#include <gmock/gmock.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <format>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "automata/parity_automaton.hpp"
#include "games/explicit_game.hpp"
#include "helpers/formulas.hpp"
#include "helpers/lasso.hpp"
#include "helpers/programs.hpp"
#include "helpers/property.hpp"
#include "hyper_helpers.hpp"
#include "logic/normal_form.hpp"
#include "tactus/hyper.hpp"

namespace tactus::detail::test {
namespace {

using StepKind = HyperPlay::Step::Kind;

struct Quantifier {
  std::string path;
  std::string coalition;
  std::string mode;
};

struct HyperInstance {
  TestProgram program = generateProgram();
  std::vector<Quantifier> quantifiers;
  std::string ltl;

  [[nodiscard]] HyperRequest buildRequest() const {
    std::string prefix;
    for (const auto& [path, coalition, mode] : quantifiers)
      prefix += std::format("<<{{{}}}>>{} {}. ", coalition, path, mode);
    return {program.text, std::format("[{}] \"{}\"", prefix, ltl)};
  }
  [[nodiscard]] std::string formatInstance() const { return program.text + buildRequest().formula; }
};

HyperInstance generateInstance() {
  HyperInstance instance;
  for (const char* path : {"a", "b"}) {
    const std::string mode = generateElement({"", "", "(SHIFT)", "(STUT)"});
    const std::string coalition = mode == "(STUT)" && generateBelow(2) == 0
                                      ? generateElement({"3", "2,3", "0,1,2,3"})
                                      : generateElement({"", "", "2", "0", "1,2", "0,1,2"});
    instance.quantifiers.push_back({path, coalition, mode});
  }
  const auto generateAtom = [&] {
    const std::string x = generateElement({"o0", "o0", "l0", "h0"});
    if (instance.quantifiers[0].mode == "(STUT)" && generateBelow(4) == 0)
      return std::string("stut_a");
    return generateBelow(4) == 0
               ? x + "_b"
               : std::format(
                     "({0}_a <-> {1}{0}_b)", x,
                     generateElement(
                         {"", "X ", instance.quantifiers[1].mode == "(SHIFT)" ? "X " : ""}));
  };
  instance.ltl = generateBelow(2) == 0
                     ? generateElement({"G p -> G q", "G q", "G F ~p & G q", "F G p -> F G q"})
                     : generateLtl(1 + generateBelow(4));
  boost::replace_all(instance.ltl, "p", generateAtom());
  boost::replace_all(instance.ltl, "q", generateAtom());
  return instance;
}

struct CopyState {
  MachineState machine;
  bool isWaiting = false;  // in the state before the first
  bool wasHeld = false;

  auto operator<=>(const CopyState&) const = default;
};

std::vector<CopyState> buildInitialCopies(const HyperInstance& instance) {
  return {{instance.program.start, instance.quantifiers[0].mode == "(SHIFT)"},
          {instance.program.start, instance.quantifiers[1].mode == "(SHIFT)"}};
}

std::set<std::string> buildLetter(const std::vector<CopyState>& copyStates) {
  std::set<std::string> letter;
  for (std::size_t copy = 0; copy < copyStates.size(); ++copy) {
    if (copyStates[copy].wasHeld) letter.insert(std::format("stut_{}", "ab"[copy]));
    for (const auto& [name, bits] : copyStates[copy].machine.memory) {
      if (bits[0]) letter.insert(std::format("{}0_{}", name, "ab"[copy]));
    }
  }
  return letter;
}

// Enumerates every state, with the lazy automaton over single bits. A turn moves one copy in one
// stage.
class ReferenceGame {
 public:
  explicit ReferenceGame(const HyperInstance& instance)
      : instance_(instance),
        automaton_(fixture_.formulas,
                   logic::toNegationNormalForm(fixture_.formulas, fixture_.parse(instance.ltl),
                                               fixture_.budget),
                   fixture_.budget) {}

  // There is no answer for a large game.
  std::optional<bool> decide() {
    internNode({0, automaton_.getInitialState(), buildInitialCopies(instance_), {}});
    for (std::size_t next = 0; next < nodes_.size(); ++next) {
      if (next > 6000) return std::nullopt;
      expand(base::toId<games::Vertex>(next), Node(nodes_[next]));
    }
    return games::solveParityGame(game_, fixture_.budget).getWinner(games::Vertex{0}) ==
           games::Player::Even;
  }

 private:
  using Node = std::tuple<std::size_t, automata::ParityState, std::vector<CopyState>,
                          std::vector<CopyState>>;  // with the round's start

  games::Vertex internNode(const Node& node) {
    const auto [entry, isNew] =
        vertices_.try_emplace(node, base::toId<games::Vertex>(nodes_.size()));
    if (isNew) nodes_.push_back(node);
    return entry->second;
  }

  [[nodiscard]] std::vector<CopyState> listOptions(std::size_t stage, const Quantifier& quantifier,
                                                   const CopyState& now,
                                                   const CopyState& before) const {
    const int agent = stage < 2 ? instance_.program.getNextAgent(before.machine) : 3;
    const bool isOwnedByEven = quantifier.coalition.contains(std::to_string(agent));
    if (isOwnedByEven != (stage % 2 == 0) || (agent == 3 && quantifier.mode != "(STUT)"))
      return {now};
    if (agent == 3) return {now, {before.machine, false, true}};
    if (before.isWaiting) return {{before.machine}};
    std::vector<CopyState> all;
    for (const MachineState& next : instance_.program.computeSuccessors(before.machine))
      all.push_back({next});
    return all;
  }

  void expand(games::Vertex vertex, Node node) {
    auto& [turn, tree, copyStates, before] = node;
    games::Priority priority{1U << 31U};
    if (turn == 0) {
      const Lasso present{{buildLetter(copyStates)}};
      const auto step = automaton_.computeStep(tree, [&](logic::FormulaId letter) {
        return evaluateOnLasso(present, fixture_.formulas, letter);
      });
      std::tie(tree, priority, before) = std::tuple(step.target, step.priority, copyStates);
    }
    const std::size_t stage = turn / 2;
    const std::size_t copy = turn % 2;
    game_.vertices.add({stage % 2 == 0 ? games::Player::Even : games::Player::Odd, priority});
    for (const CopyState& option :
         listOptions(stage, instance_.quantifiers[copy], copyStates[copy], before[copy])) {
      std::vector<CopyState> next = copyStates;
      next[copy] = option;
      game_.edges.emplace_back(vertex, internNode({(turn + 1) % 8, tree, next,
                                                   turn == 7 ? std::vector<CopyState>() : before}));
    }
  }

  const HyperInstance& instance_;
  FormulaFixture fixture_;
  automata::ParityAutomaton automaton_;
  games::ExplicitGame game_;
  std::vector<Node> nodes_;
  std::map<Node, games::Vertex> vertices_;
};

CopyState replayStep(const TestProgram& program, const CopyState& copyState,
                     const HyperPlay::Step& step) {
  require(copyState.isWaiting == (step.kind == StepKind::Shift), "the shift");
  if (step.kind == StepKind::Held || copyState.isWaiting)
    return {copyState.machine, false, !copyState.isWaiting};
  require(step.line == (copyState.machine.continuation.empty()
                            ? 0
                            : program.statements[copyState.machine.continuation.back()].line),
          "the line");
  const std::vector<MachineState> successors = program.computeSuccessors(copyState.machine);
  if (step.kind == StepKind::Choose) return {successors[step.value[0] ? 0 : 1]};
  const auto matching = std::ranges::find_if(successors, [&](const MachineState& next) {
    return step.variable.empty() || next.memory.at(step.variable) == step.value;
  });
  require(matching != successors.end(), "the value");
  return {*matching};
}

// Unrolls the play's loop until the whole state repeats. A settled play ends at its last state.
Lasso buildLasso(const HyperInstance& instance, const HyperPlay& play) {
  std::vector<CopyState> copyStates = buildInitialCopies(instance);
  std::map<std::pair<std::size_t, std::vector<CopyState>>, std::size_t> stepIndices;
  Lasso lasso;
  const std::size_t length = play.runs[0].steps.size();
  for (std::size_t stepIndex = 0;;) {
    lasso.loopStart =
        stepIndices.try_emplace({stepIndex, copyStates}, lasso.letters.size()).first->second;
    if (lasso.loopStart < lasso.letters.size()) return lasso;
    lasso.letters.push_back(buildLetter(copyStates));
    if (stepIndex == length) return lasso;
    for (std::size_t copy = 0; copy < 2; ++copy) {
      const HyperPlay::Step& step = play.runs[copy].steps[stepIndex];
      HyperPlay::Step unconstrainedStep = step;
      if (lasso.letters.size() > length && step.kind == StepKind::Assign)
        unconstrainedStep.variable.clear();
      copyStates[copy] = replayStep(instance.program, copyStates[copy], unconstrainedStep);
    }
    stepIndex = stepIndex + 1 == length ? play.loopStart.value_or(length) : stepIndex + 1;
  }
}

TEST(Hyper, TheWinnerAgreesWithTheReferenceGameAndTheExportedGame) {
  checkProperty(250, [] {
    const HyperInstance instance = generateInstance();
    const std::optional<bool> expected = ReferenceGame(instance).decide();
    if (!expected) return;
    HyperRequest request = instance.buildRequest();
    request.wantsGame = true;
    const HyperResult result = tactus::hyper(request);
    require(result.verdict == (*expected ? Verdict::Holds : Verdict::Fails),
            instance.formatInstance());
    require(doesPlayerZeroWin(result.game) == expected, "the game of " + instance.formatInstance());
  });
}

TEST(Hyper, APlayReplaysInTheReferenceInterpreterAndConfirmsTheVerdict) {
  checkProperty(1500, [] {
    const HyperInstance instance = generateInstance();
    const HyperResult result = tactus::hyper(instance.buildRequest());
    require(result.play || result.verdict == Verdict::Holds, instance.formatInstance());
    if (!result.play || !(result.play->loopStart || result.play->isSettled)) return;
    FormulaFixture fixture;
    require(evaluateOnLasso(buildLasso(instance, *result.play), fixture.formulas,
                            fixture.parse(instance.ltl)) == (result.verdict == Verdict::Holds),
            instance.formatInstance());
  });
}

TEST(Hyper, TheSatEnginesAgreeWithTheGameAndTheirPlaysReplay) {
  checkProperty(120, [] {
    HyperInstance instance = generateInstance();
    for (Quantifier& quantifier : instance.quantifiers) quantifier.coalition.clear();
    HyperRequest request = instance.buildRequest();
    request.limits = selectBddEngine();
    const Verdict expected = tactus::hyper(request).verdict;
    request.limits = generateSatEngine();
    const HyperResult result = tactus::hyper(request);
    require(result.verdict == expected && result.play.has_value() == (expected == Verdict::Fails),
            instance.formatInstance() + result.error.message);
    if (!result.play) return;
    FormulaFixture fixture;
    require(!evaluateOnLasso(buildLasso(instance, *result.play), fixture.formulas,
                             fixture.parse(instance.ltl)),
            instance.formatInstance());
  });
}

}  // namespace
}  // namespace tactus::detail::test
