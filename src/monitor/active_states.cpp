#include "monitor/active_states.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "monitor/progression.hpp"

namespace tactus::detail::monitor {
namespace {

using Word = StepBlock::Word;

// Bounds the memory of one expansion, in words of its guards.
constexpr std::size_t kMaxExpansionWords = std::size_t{1} << 23U;
constexpr std::size_t kMaxExpansionTerms = std::size_t{1} << 18U;
constexpr std::size_t kShrinkFactor = 16;

class BitParallelSimulation {
 public:
  BitParallelSimulation(logic::FormulaManager& formulas, StepGuards& guards, base::Budget& budget)
      : formulas_(formulas),
        budget_(budget),
        stepCount_(guards.getRange().length),
        wordCount_(guards.makeTrueGuard()->size()),
        expand_(formulas, guards, budget,
                stepCount_ == 1 ? std::numeric_limits<std::size_t>::max()
                                : std::min(kMaxExpansionWords / wordCount_, kMaxExpansionTerms)) {}

  // Returns false, and changes nothing, if the expansion for all steps at once exceeds its limit.
  bool advance(std::vector<logic::FormulaId>& activeStates) {
    for (const logic::FormulaId activeState : activeStates)
      carried_.push_back(internState(activeState));
    for (std::size_t word = 0; word < wordCount_ && !carried_.empty(); ++word) {
      if (!advanceWord(word)) return false;
    }
    activeStates.clear();
    for (const std::uint32_t state : carried_) activeStates.push_back(states_[state].formula);
    base::makeSet(activeStates);
    if (base::setContains(activeStates, logic::kTrue)) activeStates = {logic::kTrue};
    return true;
  }

 private:
  struct Edge {
    const Word* steps;
    std::uint32_t target;
  };
  struct State {
    logic::FormulaId formula;
    bool isExpanded = false;
    const Word* loop = nullptr;
    std::span<const Edge> edges = {};
    std::size_t word = 0;  // to which `active` belongs
    Word active = 0;
    Word arriving = 0;
    std::size_t carriedTo = 0;
  };

  std::uint32_t internState(logic::FormulaId formula) {
    const auto [entry, isNew] = stateIndices_.try_emplace(formula, states_.size());
    if (isNew) states_.push_back({formula});
    return entry->second;
  }

  bool expand(std::uint32_t stateIndex) {
    auto terms = expand_(states_[stateIndex].formula);
    if (!terms) return false;
    std::vector<Edge> edges;
    for (automata::Term<StepGuards::Guard>& term : *terms) {
      const logic::FormulaId target =
          logic::makeJunction(formulas_, logic::Op::And, std::move(term.next));
      if (target == logic::kFalse) continue;
      const Edge edge{term.guard->data(), internState(target)};
      guardOwners_.push_back(std::move(term.guard));
      if (edge.target == stateIndex && states_[stateIndex].loop == nullptr) {
        states_[stateIndex].loop = edge.steps;
      } else {
        edges.push_back(edge);
      }
    }
    states_[stateIndex].edges = edges_.store(edges);
    states_[stateIndex].isExpanded = true;
    return true;
  }

  bool advanceWord(std::size_t word) {
    budget_.poll();
    const Word lastStep =
        Word{1} << (std::min(stepCount_ - word * StepBlock::kWordBits, StepBlock::kWordBits) - 1);
    const auto carry = [&](Word leaving, std::uint32_t target) {
      if ((leaving & lastStep) != 0 && std::exchange(states_[target].carriedTo, word + 1) <= word)
        carried_.push_back(target);
    };
    worklist_.swap(carried_);
    carried_.clear();
    for (const std::uint32_t stateIndex : worklist_) states_[stateIndex].arriving = 1;
    for (std::size_t next = 0; next < worklist_.size(); ++next) {
      const std::uint32_t stateIndex = worklist_[next];
      if (!states_[stateIndex].isExpanded && !expand(stateIndex)) return false;
      State& state = states_[stateIndex];
      if (std::exchange(state.word, word) != word) state.active = 0;
      const Word loop = state.loop == nullptr ? 0 : state.loop[word];
      const Word staying = state.arriving & loop;
      const Word newlyActive =
          (state.arriving | ((staying + loop) ^ staying ^ loop)) & ~state.active;
      state.arriving = 0;
      state.active |= newlyActive;
      carry(newlyActive & loop, stateIndex);
      for (const Edge& edge : state.edges) {
        const Word leaving = newlyActive & edge.steps[word];
        carry(leaving, edge.target);
        const Word arriving = (leaving & ~lastStep) << 1U;
        Word& pending = states_[edge.target].arriving;
        if (arriving != 0 && pending == 0) worklist_.push_back(edge.target);
        pending |= arriving;
      }
    }
    return true;
  }

  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  std::size_t stepCount_;
  std::size_t wordCount_;
  automata::Expansion<StepGuards> expand_;
  std::vector<State> states_;
  base::HashMap<logic::FormulaId, std::uint32_t> stateIndices_;
  base::SpanPool<Edge> edges_;
  std::vector<StepGuards::Guard> guardOwners_;
  std::vector<std::uint32_t> carried_;  // active at the first step of the next word
  std::vector<std::uint32_t> worklist_;
};

void advanceInChunks(std::vector<logic::FormulaId>& activeStates, StepRange remaining,
                     logic::FormulaManager& formulas, base::Budget& budget) {
  for (std::size_t length = std::max<std::size_t>(remaining.length / kShrinkFactor, 1);
       remaining.length > 0;) {
    StepRange chunk = remaining;
    chunk.length = std::min(length, remaining.length);
    StepGuards guards(formulas, chunk, budget);
    if (BitParallelSimulation(formulas, guards, budget).advance(activeStates)) {
      remaining.start += chunk.length;
      remaining.length -= chunk.length;
      length = chunk.length + chunk.length / 4 + 1;
    } else {
      length = std::max<std::size_t>(chunk.length / kShrinkFactor, 1);
    }
  }
}

}  // namespace

void advanceActiveStates(ActiveStates& activeStates, StepRange range, bool isFinite,
                         logic::FormulaManager& formulas, base::Budget& budget) {
  StepGuards guards(formulas, range, budget);
  for (std::vector<logic::FormulaId>& requirementStates : activeStates) {
    if (requirementStates.empty()) continue;
    if (isFinite || formulas.getTraits(requirementStates[0]).isExtended()) {
      requirementStates[0] = progressFormula(formulas, requirementStates[0], range, budget);
      std::erase(requirementStates, logic::kFalse);
    } else if (!BitParallelSimulation(formulas, guards, budget).advance(requirementStates)) {
      advanceInChunks(requirementStates, range, formulas, budget);
    }
  }
}

}  // namespace tactus::detail::monitor
