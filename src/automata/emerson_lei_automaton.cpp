#include "automata/emerson_lei_automaton.hpp"

#include <algorithm>
#include <utility>

#include "automata/acceptance_formula.hpp"
#include "automata/delta2_rewriting.hpp"
#include "automata/history_encoding.hpp"
#include "base/bottom_up.hpp"
#include "bdd/manager.hpp"
#include "logic/formula_to_bdd.hpp"

namespace tactus::detail::automata {
namespace {

// Of the first attempt to build the co-Büchi automaton of a part or of its negation.
constexpr std::size_t kInitialPartSteps = 2000;

struct TranslationLimitExceeded {};

class EmersonLeiTranslator {
 public:
  EmersonLeiTranslator(logic::FormulaManager& formulas, std::size_t maxSteps,
                       NextEncoding nextEncoding, base::Budget& budget)
      : formulas_(formulas), budget_(budget), maxSteps_(maxSteps), nextEncoding_(nextEncoding) {}

  EmersonLeiAutomaton translate(logic::FormulaId formula) {
    const Junction root = flatten(logic::Op::And, {formula});
    for (const logic::FormulaId operand : root.junctions) translateJunction(operand);
    const logic::FormulaId acceptance = acceptance_.makeRoot(translateOperands(root));
    EmersonLeiAutomaton automaton;
    automaton.colours = acceptance_.listColours(acceptance);
    automaton.latches = findRelevantLatches(automaton.colours);
    automaton.condition = std::make_unique<games::EmersonLeiCondition>(
        automaton.colours.size(), budget_, [&](bdd::Manager& manager) {
          return buildConditionBdd(acceptance, automaton.colours, manager);
        });
    automaton.condition->conjuncts = listConjunctColours(acceptance, automaton.colours);
    automaton.stepCount = getStepCount();
    return automaton;
  }

 private:
  // An equivalent of a formula as a junction. It has no operands if the formula is a part.
  struct Split {
    logic::Op op = logic::Op::And;
    std::vector<logic::FormulaId> operands = {};
  };
  // A junction with the nested ones of the same operator merged into it.
  struct Junction {
    logic::Op op;
    std::vector<logic::FormulaId> parts = {};
    std::vector<logic::FormulaId> junctions = {};
  };

  [[nodiscard]] std::size_t getStepCount() const {
    return coBuchi_.getStepCount() + (formulas_.size() - initialFormulaCount_);
  }

  [[nodiscard]] std::size_t getRemainingSteps() const {
    if (getStepCount() >= maxSteps_) throw TranslationLimitExceeded();
    return maxSteps_ - getStepCount();
  }

  [[nodiscard]] bool isRecurrence(logic::FormulaId f) const {
    return formulas_.getTraits(f).isRecurrence;
  }

  // `f` does not start with X. G distributes over a conjunction, and F over a disjunction.
  Split splitUndelayed(logic::FormulaId f) {
    if (formulas_.getTraits(f).isStateFormula) return {};
    const logic::Op op = formulas_.getOp(f);
    const auto operands = formulas_.getOperands(f);
    if (logic::isJunction(op)) return {op, {operands.begin(), operands.end()}};
    const logic::FormulaId body = operands[0];
    Split split{op == logic::Op::Always ? logic::Op::And : logic::Op::Or};
    if (operands.size() == 1 && formulas_.getOp(body) == split.op &&
        !formulas_.getTraits(body).isStateFormula) {
      for (const logic::FormulaId part : formulas_.getOperands(body))
        split.operands.push_back(makeFolded(formulas_, op, {part}));
    } else if (const logic::FormulaId encoded =
                   nextEncoding_ == NextEncoding::History ? history_.encode(f) : f;
               encoded != f) {
      split.operands = {encoded};
    } else if (!isRecurrence(f) && !isRecurrence(negate_(f))) {
      split.operands = {rewriter_.applyRule(f)};
    }
    return split;
  }

  const Split& getSplit(logic::FormulaId f) {
    if (const auto cached = splits_.find(f); cached != splits_.end()) return cached->second;
    std::ignore = getRemainingSteps();
    logic::FormulaId core = f;
    std::size_t delay = 0;
    for (; formulas_.getOp(core) == logic::Op::Next; ++delay)
      core = formulas_.getFirstOperand(core);
    if (delay > 0 && formulas_.getTraits(core).isPrefixIndependent())
      return splits_[f] = {.operands = {core}};
    Split split = splitUndelayed(core);
    for (logic::FormulaId& operand : split.operands) {
      for (std::size_t i = 0; i < delay; ++i)
        operand = makeFolded(formulas_, logic::Op::Next, {operand});
    }
    return splits_[f] = std::move(split);
  }

  Junction flatten(logic::Op op, std::vector<logic::FormulaId> operands) {
    Junction junction{op};
    base::HashSet<logic::FormulaId> visited;
    for (std::size_t next = 0; next < operands.size(); ++next) {
      budget_.poll();
      const logic::FormulaId f = operands[next];
      if (!visited.insert(f).second) continue;
      const Split& split = getSplit(f);
      if (split.operands.empty()) {
        junction.parts.push_back(f);
      } else if (split.op == op || split.operands.size() == 1) {
        base::append(operands, split.operands);
      } else {
        junction.junctions.push_back(f);
      }
    }
    return junction;
  }

  Junction flattenSplit(logic::FormulaId f) {
    const Split split = getSplit(f);
    return flatten(split.op, split.operands);
  }

  void translateJunction(logic::FormulaId junction) {
    base::computeBottomUp(
        junction, conditions_, budget_,
        [&](logic::FormulaId f, std::vector<logic::FormulaId>& dependencies) {
          base::append(dependencies, flattenSplit(f).junctions);
        },
        [&](logic::FormulaId f) {
          const Junction flat = flattenSplit(f);
          return acceptance_.makeJunction(flat.op, translateOperands(flat));
        });
  }

  // The parts whose co-Büchi automata can be united share one, and so one accepting sink.
  std::vector<logic::FormulaId> translateOperands(const Junction& junction) {
    const bool isConjunction = junction.op == logic::Op::And;
    std::vector<logic::FormulaId> conditions;
    std::vector<logic::FormulaId> united;
    for (const logic::FormulaId part : junction.parts) {
      if (const std::optional<logic::FormulaId> condition = translateFairness(part)) {
        conditions.push_back(*condition);
        continue;
      }
      const logic::FormulaId disjunct = isConjunction ? negate_(part) : part;
      const logic::FormulaId explored = exploreEitherSide(disjunct);
      if (explored == disjunct) {
        united.push_back(disjunct);
      } else {
        conditions.push_back(translateUnion({explored}, explored != part));
      }
    }
    conditions.push_back(translateUnion(std::move(united), isConjunction));
    for (const logic::FormulaId f : junction.junctions) conditions.push_back(conditions_.at(f));
    return conditions;
  }

  // G F of a guarantee, and its dual, need only the automaton of the guarantee.
  std::optional<logic::FormulaId> translateFairness(logic::FormulaId part) {
    const bool isNegated = formulas_.startsWithDualPair(part, logic::Op::Eventually);
    const logic::FormulaId f = isNegated ? negate_(part) : part;
    if (!formulas_.startsWithDualPair(f, logic::Op::Always) || !isRecurrence(f))
      return std::nullopt;
    const auto [entry, isNew] = recurrences_.try_emplace(f);
    if (isNew) {
      const logic::FormulaId goal = formulas_.getFirstOperand(formulas_.getFirstOperand(f));
      if (!coBuchi_.explore(goal, getRemainingSteps())) throw TranslationLimitExceeded();
      const logic::FormulaId letter = encoder_.encodeRecurringGuarantee(goal);
      entry->second = makeFolded(formulas_, logic::Op::Always,
                                 {makeFolded(formulas_, logic::Op::Eventually, {letter})});
    }
    return isNegated ? negate_(entry->second) : entry->second;
  }

  // Builds the co-Büchi automaton of `f` or of its negation, and returns that formula. One can be
  // exponentially smaller, so both are tried under a growing limit, a guarantee first.
  logic::FormulaId exploreEitherSide(logic::FormulaId f) {
    std::vector sides{f, negate_(f)};
    if (!formulas_.getTraits(f).isGuarantee && formulas_.getTraits(sides[1]).isGuarantee)
      std::swap(sides[0], sides[1]);
    std::erase_if(sides, [&](logic::FormulaId side) { return !isRecurrence(negate_(side)); });
    for (std::size_t limit = kInitialPartSteps;; limit = 4 * std::min(limit, maxSteps_ / 4)) {
      for (const logic::FormulaId side : sides) {
        if (coBuchi_.explore(side, std::min(limit, getRemainingSteps()))) return side;
      }
    }
  }

  logic::FormulaId translateUnion(std::vector<logic::FormulaId> states, bool isNegated) {
    base::makeSet(states);
    const auto [entry, isNew] = unions_.try_emplace(states);
    if (isNew)
      entry->second = acceptance_.makeJunction(logic::Op::Or, encoder_.encodeUnion(states));
    return isNegated ? negate_(entry->second) : entry->second;
  }

  // The cone of influence of `colours`.
  [[nodiscard]] std::vector<Latch> findRelevantLatches(
      std::vector<logic::FormulaId> colours) const {
    base::HashMap<logic::FormulaId, logic::FormulaId> nextValues;
    std::vector<Latch> latches = encoder_.getLatches();
    base::append(latches, history_.getLatches());
    for (const Latch& latch : latches) nextValues.emplace(latch.atom, latch.next);
    base::HashSet<logic::FormulaId> visited;
    for (std::vector worklist = std::move(colours); !worklist.empty();) {
      budget_.poll();
      const logic::FormulaId f = worklist.back();
      worklist.pop_back();
      if (!visited.insert(f).second) continue;
      base::append(worklist, formulas_.getOperands(f));
      if (const auto next = nextValues.find(f); next != nextValues.end())
        worklist.push_back(next->second);
    }
    std::erase_if(latches, [&](const Latch& latch) { return !visited.contains(latch.atom); });
    return latches;
  }

  // The F G conjunct, which has the safety parts, alone and with each other conjunct.
  std::vector<games::ColourSet> listConjunctColours(logic::FormulaId acceptance,
                                                    const std::vector<logic::FormulaId>& colours) {
    const auto findColours = [&](logic::FormulaId condition) {
      std::vector<logic::FormulaId> own = acceptance_.listColours(condition);
      base::makeSet(own);
      games::ColourSet set;
      for (const logic::FormulaId colour : colours) set.push_back(base::setContains(own, colour));
      return set;
    };
    const auto conjuncts = logic::getJunctionOperands(formulas_, logic::Op::And, acceptance);
    const auto found = std::ranges::find(conjuncts, logic::Op::Eventually,
                                         [&](logic::FormulaId f) { return formulas_.getOp(f); });
    const logic::FormulaId persistence = found == conjuncts.end() ? logic::kTrue : *found;
    std::vector<games::ColourSet> sets;
    for (const logic::FormulaId conjunct : conjuncts) {
      budget_.poll();
      sets.push_back(findColours(makeFolded(formulas_, logic::Op::And, {persistence, conjunct})));
    }
    std::erase(sets, games::ColourSet(colours.size(), true));
    std::ranges::stable_sort(
        sets, {}, [](const games::ColourSet& set) { return std::ranges::count(set, true); });
    return sets;
  }

  bdd::Bdd buildConditionBdd(logic::FormulaId acceptance,
                             const std::vector<logic::FormulaId>& colours, bdd::Manager& manager) {
    base::HashMap<logic::FormulaId, bdd::Bdd> cache;
    for (std::size_t i = 0; i < colours.size(); ++i) {
      const logic::FormulaId recurs =
          formulas_.make(logic::Op::Always, {formulas_.make(logic::Op::Eventually, {colours[i]})});
      const bdd::Bdd variable = manager.makeLiteral(base::toId<bdd::BddVariable>(i));
      cache.emplace(recurs, variable);
      cache.emplace(negate_(recurs), ~variable);
    }
    bdd::Bdd condition;
    const auto build = [&] {
      condition = logic::buildBdd(formulas_, acceptance, cache, budget_,
                                  [&](logic::FormulaId atom) { return cache.at(atom); });
    };
    if (!manager.runWithStepLimit(getRemainingSteps(), build)) throw TranslationLimitExceeded();
    return condition;
  }

  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  std::size_t maxSteps_;
  NextEncoding nextEncoding_;
  std::size_t initialFormulaCount_ = formulas_.size();
  logic::Negator negate_{formulas_, budget_};
  Delta2Rewriter rewriter_{formulas_, budget_};
  HistoryEncoder history_{formulas_, budget_};
  CoBuchiAutomaton coBuchi_{formulas_, budget_};
  LatchEncoder encoder_{formulas_, coBuchi_, budget_};
  AcceptanceBuilder acceptance_{formulas_, budget_};
  base::HashMap<logic::FormulaId, Split> splits_;
  // Acceptance conditions: of junctions, of G F formulas, and of sets of co-Büchi states.
  base::HashMap<logic::FormulaId, logic::FormulaId> conditions_;
  base::HashMap<logic::FormulaId, logic::FormulaId> recurrences_;
  base::HashMap<std::vector<logic::FormulaId>, logic::FormulaId> unions_;
};

}  // namespace

std::optional<EmersonLeiAutomaton> buildEmersonLeiAutomaton(logic::FormulaManager& formulas,
                                                            logic::FormulaId formula,
                                                            std::size_t maxSteps,
                                                            base::Budget& budget,
                                                            NextEncoding nextEncoding) {
  try {
    return EmersonLeiTranslator(formulas, maxSteps, nextEncoding, budget).translate(formula);
  } catch (const TranslationLimitExceeded&) {
    return std::nullopt;
  }
}

AutomatonBdds::AutomatonBdds(const EmersonLeiAutomaton& automaton,
                             const logic::FormulaManager& formulas, bdd::Manager& manager,
                             const std::function<bdd::Bdd(logic::FormulaId)>& getAtomBdd) {
  base::HashMap<logic::FormulaId, bdd::Bdd> cache;
  const auto build = [&](logic::FormulaId f) -> bdd::Bdd {
    return logic::buildBdd(formulas, f, cache, manager.getBudget(), getAtomBdd);
  };
  std::vector<bdd::BddLiteral> initialValues;
  for (const Latch& latch : automaton.latches) {
    const bdd::BddVariable variable = build(latch.atom).getTopVariable();
    nextValues.emplace_back(variable, build(latch.next));
    initialValues.push_back({variable, latch.initialValue});
  }
  initialCube = manager.makeCube(std::move(initialValues));
  for (const logic::FormulaId colour : automaton.colours) colours.push_back(build(colour));
}

}  // namespace tactus::detail::automata
