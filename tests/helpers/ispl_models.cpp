#include "helpers/ispl_models.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <functional>
#include <nlohmann/json.hpp>
#include <set>

#include "helpers/property.hpp"
#include "text/utf8.hpp"

// NOLINTBEGIN(misc-no-recursion): conditions are shallow
namespace tactus::detail::test {
namespace {

// Each agent has an integer n in -1 .. 1 and a boolean t. All observe Environment.t, and agent a
// also observes Environment.n.
constexpr std::array kAgents{"Environment", "a", "b"};
constexpr std::size_t kVariableCount = 6;
using Values = std::array<int, kVariableCount + kAgents.size()>;  // the actions come last

struct Term {
  std::string text;
  std::function<double(const Values&)> value;
};

struct Line {
  Term condition;
  std::map<std::size_t, Term> assigned = {};
  std::vector<int> actions = {};
};

std::vector<std::size_t> getObservableVariables(std::size_t agent) {
  if (agent == 0) return {0, 1};
  return agent == 1 ? std::vector<std::size_t>{2, 3, 1, 0} : std::vector<std::size_t>{4, 5, 1};
}

std::string getVariableName(std::size_t variable) {
  return std::format("{}.{}", kAgents[variable / 2], variable % 2 == 0 ? "n" : "t");
}

Term generateVariable(std::size_t agent, bool isBoolean) {
  std::vector<std::size_t> seen = getObservableVariables(agent);
  std::erase_if(seen, [&](std::size_t v) { return (v % 2 == 1) != isBoolean; });
  const std::size_t v = seen[generateBelow(seen.size())];
  return {getVariableName(v), [v](const Values& values) { return values[v]; }};
}

Term makeConstant(int number) {
  return {std::to_string(number), [number](const Values&) { return number; }};
}

template <class Operation>
Term combineTerms(const Term& a, std::string_view sign, const Term& b, Operation operation) {
  return {std::format("({} {} {})", a.text, sign, b.text),
          [=](const Values& values) { return operation(a.value(values), b.value(values)); }};
}

Term generateNumber(std::size_t agent, int depth) {
  switch (generateBelow(depth > 0 ? 6 : 2)) {
    case 0: return generateVariable(agent, false);
    case 1: return makeConstant(static_cast<int>(generateBelow(3)) - 1);
    case 2:
      return combineTerms(generateNumber(agent, depth - 1), "+", generateNumber(agent, 0),
                          std::plus());
    case 3:
      return combineTerms(generateNumber(agent, 0), "-", generateNumber(agent, depth - 1),
                          std::minus());
    case 4:
      return combineTerms(generateNumber(agent, depth - 1), "*", generateNumber(agent, depth - 1),
                          std::multiplies());
    default:
      return combineTerms(generateNumber(agent, depth - 1), "/",
                          makeConstant(generateElement({2, -2})), std::divides());
  }
}

Term generateCondition(std::size_t agent, int depth, bool withActions) {
  const auto generateOperand = [&] { return generateCondition(agent, depth - 1, withActions); };
  switch (generateBelow(depth > 0 ? 8 : 5)) {
    case 0: return generateVariable(agent, true);
    case 1:
      return combineTerms(generateVariable(agent, false), "<=", generateNumber(agent, 2),
                          std::less_equal());
    case 2:
      return combineTerms(generateVariable(agent, false), "<>", generateNumber(agent, 1),
                          std::not_equal_to());
    case 3:
    case 4: {
      if (!withActions)
        return combineTerms(generateNumber(agent, 1), ">", makeConstant(0), std::greater());
      const std::size_t actingAgent = generateBelow(kAgents.size());
      const int action = static_cast<int>(generateBelow(3));
      return {std::format("({}.Action = do{})", kAgents[actingAgent], action),
              [=](const Values& values) { return values[kVariableCount + actingAgent] == action; }};
    }
    case 5: return combineTerms(generateOperand(), "and", generateOperand(), std::logical_and());
    case 6: return combineTerms(generateOperand(), "or", generateOperand(), std::logical_or());
    default: return combineTerms(generateOperand(), "^", generateOperand(), std::not_equal_to());
  }
}

class IsplGenerator {
 public:
  explicit IsplGenerator(bool withFairness) : isSingleAssignment_(generateBelow(2) == 0) {
    model.ispl = isSingleAssignment_ ? "Semantics = SA;\n" : "";
    for (std::size_t agent = 0; agent < kAgents.size(); ++agent) generateAgent(agent);
    const Term p = generateCondition(1, 1, false);
    const Term q = generateCondition(2, 1, false);
    model.ispl += std::format(
        "Evaluation p if {}; q if {}; end Evaluation\nInitStates Environment.n = 0 and a.n = b.n "
        "and "
        "b.n = 0 and a.t = false and b.t = true; end InitStates\n{}",
        p.text, q.text, withFairness ? "Fairness p; !q; end Fairness" : "");
    getStateIndex({0, 0, 0, 0, 0, 1});
    model.initialStateCount = getStateIndex({0, 1, 0, 0, 0, 1}) + 1;
    while (model.moves.size() < states_.size()) expandState(model.moves.size());
    writeJson(p, q, withFairness);
  }

  UnfoldedIspl model;

 private:
  void generateAgent(std::size_t agent) {
    std::string& text = model.ispl;
    text += std::format(
        "Agent {}\n{}\nActions = {{do0, do1, do2}};\nProtocol:\n", kAgents[agent],
        agent == 0 ? "Obsvars: t : boolean; end Obsvars Vars: n : -1 .. 1; end Vars"
                   : std::format("Lobsvars = {{{}}}; Vars: n : -1 .. 1; t : boolean; end Vars",
                                 agent == 1 ? "n" : ""));
    for (std::size_t i = generateBelow(3); i-- > 0;) {
      const std::vector actions{static_cast<int>(generateBelow(3)),
                                static_cast<int>(generateBelow(3))};
      protocols_[agent].push_back({generateCondition(agent, 1, false), {}, actions});
      text += std::format("  {} : {{do{}, do{}}};\n", protocols_[agent].back().condition.text,
                          actions[0], actions[1]);
    }
    if (protocols_[agent].empty() || generateBelow(8) > 0) {
      otherActions_[agent] = {0, static_cast<int>(generateBelow(3))};
      text += std::format("  Other : {{do0, do{}}};\n", otherActions_[agent][1]);
    }
    text += "end Protocol\nEvolution:\n";
    for (std::size_t i = 1 + generateBelow(4); i-- > 0;) generateEvolutionLine(agent);
    text += "end Evolution\nend Agent\n";
  }

  void generateEvolutionLine(std::size_t agent) {
    Line line{generateCondition(agent, 1, true)};
    const std::size_t which = generateBelow(isSingleAssignment_ ? 2 : 3);
    if (which != 0) line.assigned[2 * agent + 1] = generateCondition(agent, 0, false);
    if (which != 1) line.assigned[2 * agent] = generateNumber(agent, generateBelow(8) == 7 ? 1 : 0);
    std::vector<std::string> texts;
    texts.reserve(line.assigned.size());
    for (const auto& [variable, value] : line.assigned)
      texts.push_back(getVariableName(variable) + " = " + value.text);
    model.ispl +=
        std::format("  {} if {};\n", text::joinStrings(texts, " and "), line.condition.text);
    lineGroups_[isSingleAssignment_ ? line.assigned.begin()->first : agent].push_back(line);
  }

  std::size_t getStateIndex(Values state) {
    std::fill(state.begin() + kVariableCount, state.end(), 0);
    const auto found = std::ranges::find(states_, state);
    if (found != states_.end()) return static_cast<std::size_t>(found - states_.begin());
    Assignments& assignments = model.states.emplace_back();
    for (const std::size_t v : {1U, 0U, 2U, 3U, 4U, 5U})
      assignments.emplace_back(getVariableName(v), v % 2 == 0 ? std::to_string(state[v])
                                                              : std::format("{}", state[v] == 1));
    states_.push_back(state);
    return states_.size() - 1;
  }

  [[nodiscard]] std::set<int> getEnabledActions(std::size_t agent, const Values& state) const {
    std::set<int> actions;
    for (const Line& line : protocols_[agent]) {
      if (line.condition.value(state) != 0)
        actions.insert(line.actions.begin(), line.actions.end());
    }
    return actions.empty() ? std::set(otherActions_[agent].begin(), otherActions_[agent].end())
                           : actions;
  }

  void expandState(std::size_t number) {
    std::vector choices{states_[number]};
    for (std::size_t agent = 0; agent < kAgents.size(); ++agent) {
      for (Values choice : std::exchange(choices, {})) {
        for (const int action : getEnabledActions(agent, choice)) {
          choice[kVariableCount + agent] = action;
          choices.push_back(choice);
        }
      }
    }
    std::vector<UnfoldedIspl::Move> moves;
    if (choices.empty()) moves.push_back({{}, number});
    model.canDeadlock = model.canDeadlock || choices.empty();
    for (const Values& choice : choices) {
      Assignments actions;
      for (std::size_t i = 0; i < kAgents.size(); ++i)
        actions.emplace_back(kAgents[i], std::format("do{}", choice[kVariableCount + i]));
      for (const Values& next : computeOutcomes(choice))
        moves.push_back({actions, getStateIndex(next)});
    }
    model.moves.push_back(std::move(moves));
  }

  std::set<Values> computeOutcomes(const Values& choice) {
    std::set outcomes{choice};
    for (const auto& [key, lines] : lineGroups_) {
      std::set<Values> changed;
      for (const Line& line : lines) {
        if (line.condition.value(choice) == 0) continue;
        for (const Values& outcome : outcomes) changed.insert(applyLine(line, choice, outcome));
      }
      if (!changed.empty()) outcomes = changed;
    }
    return outcomes;
  }

  Values applyLine(const Line& line, const Values& choice, Values outcome) {
    for (const auto& [variable, term] : line.assigned) {
      const double value = term.value(choice);
      outcome[variable] = std::clamp(static_cast<int>(value), -1, 1);
      model.canOverflow = model.canOverflow || outcome[variable] != value;
    }
    return outcome;
  }

  void writeJson(const Term& p, const Term& q, bool withFairness) {
    nlohmann::json json{{"agents", kAgents}, {"atoms", {"p", "q"}}, {"initial", {"s0", "s1"}}};
    if (withFairness) json["fairness"] = {"p", "!q"};
    std::array<std::map<std::vector<int>, std::vector<std::string>>, kAgents.size()> classes;
    for (std::size_t i = 0; i < states_.size(); ++i) {
      const std::string name = std::format("s{}", i);
      json["states"].push_back(name);
      if (p.value(states_[i]) != 0) json["labels"][name].push_back("p");
      if (q.value(states_[i]) != 0) json["labels"][name].push_back("q");
      for (const auto& [actions, target] : model.moves[i])
        json["transitions"].push_back(
            {name, std::format("s{}", target), std::map(actions.begin(), actions.end())});
      for (std::size_t agent = 0; agent < kAgents.size(); ++agent) {
        std::vector<int> view;
        for (const std::size_t variable : getObservableVariables(agent))
          view.push_back(states_[i][variable]);
        classes[agent][view].push_back(name);
      }
    }
    for (std::size_t agent = 0; agent < kAgents.size(); ++agent) {
      for (const auto& [view, names] : classes[agent])
        json["indistinguishable"][kAgents[agent]].push_back(names);
    }
    model.json = json.dump();
  }

  bool isSingleAssignment_;
  std::array<std::vector<Line>, kAgents.size()> protocols_;
  std::array<std::vector<int>, kAgents.size()> otherActions_;
  std::map<std::size_t, std::vector<Line>> lineGroups_;
  std::vector<Values> states_;
};

}  // namespace

std::size_t UnfoldedIspl::getStateIndex(const Assignments& state) const {
  const auto found = std::ranges::find(states, state);
  require(found != states.end(), "a state is not reachable in\n" + ispl);
  return static_cast<std::size_t>(found - states.begin());
}

UnfoldedIspl generateIspl(bool withFairness) {
  return IsplGenerator(withFairness).model;
}

}  // namespace tactus::detail::test
// NOLINTEND(misc-no-recursion)
