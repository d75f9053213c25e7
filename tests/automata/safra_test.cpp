// Safra's construction against a search for accepting runs.
#include "automata/safra.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <map>

#include "automata/promise_labels.hpp"
#include "helpers/graphs.hpp"
#include "helpers/property.hpp"

namespace tactus::detail::test {
namespace {

// Whether, on the infinite repetition of `word`, some node is eventually never removed and is
// marked infinitely often.
bool isAcceptedBySafraTrees(const std::vector<std::vector<automata::SafraEdge>>& word) {
  std::vector<automata::SafraTree> starts;
  std::vector<std::size_t> minEvents;  // twice the node, plus one if it is marked
  automata::SafraTree tree;
  while (!std::ranges::contains(starts, tree)) {
    starts.push_back(tree);
    std::size_t& minEvent = minEvents.emplace_back(std::numeric_limits<std::size_t>::max() - 1);
    for (const std::vector<automata::SafraEdge>& letter : word) {
      const automata::SafraStep step = automata::computeSafraStep(tree, letter);
      for (std::size_t node = 0; node < step.events.size(); ++node) {
        if (step.events[node] == automata::NodeEvent::Unchanged) continue;
        minEvent = std::min(
            minEvent, 2 * node + std::size_t{step.events[node] == automata::NodeEvent::Marked});
      }
      tree = step.tree;
    }
  }
  const auto loop = std::ranges::find(starts, tree) - starts.begin();
  return *std::min_element(minEvents.begin() + loop, minEvents.end()) % 2 == 1;
}

TEST(Safra, ANodeIsMarkedInfinitelyOftenIffSomeRunAccepts) {
  const std::vector<std::vector<logic::FormulaId>> promiseSets{
      {logic::FormulaId{2}},
      {logic::FormulaId{3}},
      {logic::FormulaId{2}, logic::FormulaId{3}},
      {logic::FormulaId{2}, logic::FormulaId{4}},
      {}};
  std::map<bool, int> outcomes;
  checkProperty(4000, [&] {
    const std::size_t states = 1 + generateBelow(4);
    std::vector<std::vector<automata::SafraEdge>> word(1 + generateBelow(4));
    const std::size_t start = states * word.size();
    Graph runs;
    for (std::size_t step = 0; step < word.size(); ++step) {
      for (std::size_t count = 1 + generateBelow(2 * states); count > 0; --count) {
        const std::size_t from = generateBelow(states);
        const std::size_t to = generateBelow(states);
        const std::vector<logic::FormulaId>& promises =
            promiseSets[generateBelow(promiseSets.size())];
        word[step].push_back({base::toId<automata::SafraState>(from),
                              base::toId<automata::SafraState>(to), promises});
        runs.push_back(
            {step * states + from, (step + 1) % word.size() * states + to, toLabelSet(promises)});
        runs.push_back({start, step * states + from, {}});
      }
    }
    const bool expected = hasFairPath(runs, start);
    ++outcomes[expected];
    require(isAcceptedBySafraTrees(word) == expected, "the trees disagree");
  });
  EXPECT_GT(std::min(outcomes[true], outcomes[false]), 500);
}

}  // namespace
}  // namespace tactus::detail::test
