// A deterministic parity automaton for a Boolean combination of safety formulas, guarantees, and
// fairness conditions G F s and F G s, where s is a letter. This includes GR(1) and strong
// fairness.
//
// Each safety formula and guarantee is tracked by formula progression until its residual is a
// constant. The fairness conditions form a Muller condition, for which a state stores a leaf of the
// Zielonka tree (Casares, Colcombet and Fijalkow, "Optimal transformations of games and automata
// using Muller conditions"). n assumptions and m goals need n * m leaves, whereas Safra trees
// enumerate their permutations.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "automata/lazy_automaton.hpp"
#include "games/parity.hpp"
#include "logic/normal_form.hpp"

namespace tactus::detail::automata {

enum class ParityState : std::uint32_t {};

// A run is accepting if its least recurring priority is even.
struct ParityStep {
  ParityState target;
  games::Priority priority;
};

// Returns the letter s if `outer` is G and `f` is G F s, or if `outer` is F and `f` is F G s.
std::optional<logic::FormulaId> matchFairnessLetter(const logic::FormulaManager& formulas,
                                                    logic::FormulaId f, logic::Op outer);

class ZielonkaTreeAutomaton {
 public:
  // `formula` is in negation normal form.
  ZielonkaTreeAutomaton(logic::FormulaManager& formulas, logic::FormulaId formula,
                        base::Budget& budget);

  // Whether the formula is in the fragment, has at least two fairness conditions, and has a tree
  // within the limit on children per node. If not, no other method may be called.
  [[nodiscard]] bool isApplicable() const { return states_.size() > 0; }

  static constexpr ParityState kInitial{0};
  // The number of states discovered so far.
  [[nodiscard]] std::size_t size() const { return states_.size(); }
  // The sequence of queries to `isTrue` depends only on `state` and the earlier results.
  ParityStep computeStep(ParityState state, const Valuation& isTrue);
  // Whether the state is a sink, and if so whether it accepts.
  [[nodiscard]] std::optional<bool> getVerdict(ParityState state) const;

 private:
  // An occurrence of a subformula. Its operands come later in the list.
  struct Subformula {
    enum class Kind : std::uint8_t {
      Conjunction,
      Disjunction,
      Safety,
      Guarantee,
      Recurrence,
      Persistence
    };
    Kind kind;
    logic::FormulaId formula;
    logic::FormulaId letter = logic::kTrue;  // of a fairness condition
    std::vector<std::size_t> operands = {};

    // The value of a leaf subformula, if no further residual becomes constant.
    [[nodiscard]] bool holds(bool isColourRecurring) const {
      return kind == Kind::Safety || formula == logic::kTrue ||
             kind == (isColourRecurring ? Kind::Recurrence : Kind::Persistence);
    }
  };
  using Subformulas = std::vector<Subformula>;
  // Each occurrence of a fairness condition is a colour, identified by its index in `subformulas_`.
  // A step has the colour of G F s if s is true, and that of F G s if s is false.
  using ColourSet = std::vector<std::size_t>;
  using ColourSets = std::vector<ColourSet>;  // minimal sets of finitely occurring colours

  enum class NodeId : std::uint32_t {};
  // A node assumes that its `finiteColours` and those of its ancestors occur only finitely often.
  // Its children add the minimal sets of colours that change the formula's value.
  struct Node {
    std::size_t tree;
    std::optional<NodeId> parent;
    ColourSet finiteColours;
    games::Priority priority;
    NodeId nextSibling = {};
    std::optional<NodeId> firstLeaf = {};  // once it has been expanded
  };
  struct Tree {
    Subformulas parts;
    NodeId root;
  };
  // For each subformula: a constant if its value is decided or irrelevant, else the progressed
  // formula for a safety formula or guarantee, else the subformula itself.
  using Residuals = std::vector<logic::FormulaId>;
  enum class ResidualsId : std::uint32_t {};

  Subformula classifySubformula(logic::FormulaId f);
  bool decomposeFormula(logic::FormulaId formula);
  [[nodiscard]] bool isWithinChildLimit() const;
  Residuals progressResiduals(std::span<const logic::FormulaId> residuals, const Valuation& isTrue);
  void propagateConstants(Residuals& residuals) const;
  std::size_t internTree(const Residuals& residuals);
  NodeId findFirstLeaf(NodeId node);
  ColourSets computePairwiseUnions(const ColourSets& leftSets, const ColourSets& rightSets);
  ColourSets computeMinimalColourSets(bool value, const Subformulas& parts,
                                      const ColourSet& finiteColours);
  ParityState internState(const Residuals& residuals, NodeId leaf);

  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  logic::Negator negation_;
  LazyAutomaton buchi_;
  Subformulas subformulas_;
  std::vector<Tree> trees_;  // one for each set of decided subformulas
  base::HashMap<Residuals, std::size_t> treeIndices_;
  base::IdVector<NodeId, Node> nodes_;
  base::SequenceTable<ResidualsId, logic::FormulaId> residuals_;
  base::IdVector<ParityState, std::pair<ResidualsId, NodeId>> states_;
  base::HashMap<std::pair<ResidualsId, NodeId>, ParityState> stateIds_;
};

}  // namespace tactus::detail::automata
