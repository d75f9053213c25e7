// The tuning constants and heuristic switches of the satisfiability solver. A tick is a
// deterministic unit of work, of roughly 100 ns.
#pragma once

#include <array>

#include "base/options.hpp"

namespace tactus::detail::sat {

// Name, default, minimum, maximum, description.
inline constexpr auto kSatOptionTable = std::to_array<OptionInfo>({
    {"rewrite", 1, 0, 1, "Simplify the formula before solving"},
    {"rewrite.pure-literal-rounds", 4, 0, 1000,
     "Rounds of fixing the atoms that occur with one polarity"},
    {"rewrite.delay-prefix-independent", 1, 0, 1, "Put prefix-independent formulas under an X"},
    {"rewrite.defer-choices", 1, 0, 1,
     "Defer disjunctions of prefix-independent formulas in eager games"},

    {"portfolio.warmup-ticks", 10'000, 0, 100'000'000,
     "Ticks of the exact tableau before other engines start"},
    {"portfolio.conjunction-warmup-ticks", 2'000'000, 0, 100'000'000,
     "The same, for the queries of english and monitor"},
    {"portfolio.exact-share", 2, 1, 1000,
     "Ticks of the exact tableau for each tick of another engine"},
    {"portfolio.thread-delay-us", 50'000, 1, 1'000'000'000,
     "Microseconds of a query before engines move to other threads"},
    {"portfolio.slice-ticks", 10'000, 1, 100'000'000,
     "Ticks after which a worker thread may change its engine"},
    {"portfolio.evidence-ticks", 100'000'000, 1, 1'000'000'000,
     "Ticks for solving a tableau after a verdict without one"},
    {"portfolio.unrewritten-ticks", 5'000'000, 1, 1'000'000'000,
     "Ticks for a tableau view of the formula as it was written"},

    {"subsets.min-length", 8, 1, 10'000, "Steps of the first lasso for the queries of english"},
    {"subsets.max-length", 24, 0, 10'000, "Most steps of such a lasso; 0 disables them"},
    {"subsets.max-conflicts", 5000, 1, 1'000'000'000, "SAT conflicts for one query on a lasso"},

    {"bounds.exact", 8, 1, 1'000'000, "Largest bound that the first approximation expands"},
    {"bounds.max-pulses", 64, 0, 10'000,
     "Most traces with one true atom to try before approximating"},
    {"bounds.rounds", 3, 0, 8, "Refinements of that approximation before all bounds are expanded"},
    {"bounds.max-phases", 64, 2, 10'000, "Most phases into which an approximation cuts time"},

    {"single-path", 1, 0, 1, "Schedule the single-path engine"},
    {"eager", 1, 0, 1, "Schedule the eager engine"},
    {"abstraction", 1, 0, 1,
     "Abstract the compatibility of quantifiers, in the abstraction and eager engines"},
    {"abstraction.refine-symmetric", 1, 0, 1,
     "Refine all quantifiers with as many conflicts together"},

    {"ltl-relaxation", 1, 0, 1, "Schedule the ltl-relaxation engine"},
    {"ltl-relaxation.predecessors", 1, 0, 1, "Also query the predecessor of a refuted prestate"},

    {"ltl-abstraction", 1, 0, 1, "Schedule the ltl-abstraction engine"},
    {"ltl-abstraction.context", 1, 0, 1,
     "Also query with the literals of the state and with unfolded quantifiers"},
    {"ltl-abstraction.max-skeleton-operators", 4, 0, 1000,
     "Most fixpoint operators in a path formula that a skeleton keeps"},

    {"core.rotation", 1, 0, 1, "Find further members of a core by model rotation"},
    {"core.rotation-evaluations", 50, 1, 1000,
     "Subformulas that it may evaluate for each tick of the preceding query"},
    {"core.incremental", 1, 0, 1,
     "Try each subset in one incremental tableau before the portfolio"},
    {"core.initial-ticks", 10'000, 1, 1'000'000,
     "Estimated cost of a query of the portfolio, before the first"},
    {"core.reset-ticks", 30'000'000, 1, 1'000'000'000,
     "Ticks after which the incremental tableau is discarded"},

    {"bmc", 1, 0, 1, "Schedule the bmc engine"},
    {"bmc.initial-conflicts", 200, 2, 1'000'000,
     "Conflict limit of the first SAT call for each length"},
    {"bmc.ticks-per-conflict", 300, 1, 1000, "Cost of a conflict"},
    {"bmc.ticks-per-solver", 2000, 1, 1'000'000, "Cost of creating a SAT solver"},
    {"bmc.ticks-per-literal", 3, 1, 1000, "Cost of encoding a literal"},
    {"bmc.bytes-per-tick", 50, 1, 1'000'000, "Estimated memory for each tick of encoding"},

    {"symbolic", 1, 0, 1, "Schedule the symbolic engine"},
    {"symbolic.static-order", 1, 0, 1, "Order the BDD variables by the structure of the circuit"},
    {"symbolic.delay", 10, 0, 40, "Tick quota of the first attempt, in multiples of the warm-up"},
    {"symbolic.growth", 3, 2, 100, "Factor between the tick quotas of consecutive attempts"},
    {"symbolic.steps-per-tick", 2, 1, 1000, "BDD steps for each tick"},
    {"symbolic.max-variables", 5000, 1, 10'000, "Most BDD variables"},

    {"ltl-game", 1, 0, 1, "Schedule the ltl-game engine"},
    {"ltl-game.initial-ticks", 10'000, 1, 1'000'000, "Tick quota of the first attempt"},
    {"ltl-game.growth", 2, 2, 100, "Factor between the tick quotas of consecutive attempts"},
    {"ltl-game.steps-per-tick", 3, 1, 1000, "BDD steps for each tick"},
    {"ltl-game.parity-steps-per-tick", 8, 1, 1000, "The same, if the tableau needs Safra trees"},
    {"ltl-game.max-translation-steps", 2'000'000, 1, 100'000'000,
     "Most steps for building the automaton"},
    {"ltl-game.max-sinks", 4, 0, 10'000,
     "Sink latches up to which the subgame of each is solved first"},
    {"ltl-game.max-variables", 2000, 1, 10'000, "Most BDD variables"},

    {"split", 1, 0, 1, "Decide components that share no atom separately"},
    {"split.invariants", 1, 0, 1, "Split a G of a conjunction into its components"},
    {"split.max-compared-users", 32, 0, 1'000'000,
     "Obligations with one atom that are tested for co-occurrence"},
    {"split.base-visits", 100'000, 1, 1'000'000'000, "Subformula visits for collecting atoms"},
    {"split.visits-per-formula", 8, 1, 1000, "Further visits for each formula"},
    {"split.visits-per-call", 16, 1, 1000, "Further visits for each partition"},

    {"successors.batch-size", 64, 1, 1'000'000,
     "Compatible sets in one batch, plus one for each strategy"},
    {"successors.samples", 8, 0, 1000, "Random compatible sets in each later batch"},
    {"successors.max-pivots", 32, 0, 1'000'000, "Pivots that the clique enumeration tries"},
    {"successors.comparisons-per-tick", 16, 1, 1000, "Compatibility tests for each tick"},

    {"encoding.phase-hints", 1, 0, 1, "Prefer the phases of atoms that add no obligation"},
    {"encoding.exclude-opposites", 1, 0, 1,
     "Add a clause against a strategic formula with its negation"},

    {"expander.initial-conflicts", 2000, 1, 1'000'000,
     "Conflict limit of a SAT call; it doubles when reached"},
    {"expander.steps-per-conflict", 200, 1, 1000,
     "Automaton steps that a call may take for each conflict"},
    {"expander.ticks-per-conflict", 100, 1, 1000, "Cost of a conflict"},
    {"expander.ticks-per-call", 30, 1, 1000, "Cost of a SAT call, and of a successor"},
    {"expander.minimize-conflicts", 100, 0, 1'000'000,
     "Conflict limit of each call that minimises a core"},
    {"expander.reset", 1, 0, 1,
     "Replace the SAT solver when it has many unused variables or clauses"},
    {"expander.reset-interval", 64, 1, 1'000'000, "SAT calls between checks for a reset"},
    {"expander.reset-min-variables", 256, 1, 1'000'000,
     "Variables below which unused ones cause no reset"},
    {"expander.reset-variable-ratio", 4, 2, 1000,
     "Ratio of all variables to used ones that causes a reset"},
    {"expander.reset-clauses", 1000, 100, 1'000'000,
     "Initial number of added clauses that causes a reset"},
    {"expander.reset-growth-divisor", 32, 1, 100,
     "That number grows by this fraction at each reset"},

    {"eventuality.abstraction", 1, 0, 1, "Distinguish subgoals only by their relevant obligations"},
    {"eventuality.reuse-states", 1, 0, 1, "Try existing states before calling the SAT solver"},
    {"eventuality.restored-clauses", 16, 0, 1'000'000,
     "Open subgoals that are blocked again at once after a restart"},

    {"sweep.max-supersets", 256, 0, 1'000'000,
     "Larger prestates that are tried in place of a successor"},
    {"sweep.comparisons-per-tick", 64, 1, 1000,
     "Obligations compared in subsumption tests for each tick"},
    {"sweep.ticks-per-edge", 8, 1, 1000, "Cost of a new edge"},
    {"sweep.full-ticks-per-node", 10'000, 1, 1'000'000,
     "Tick limit for each node of a full tableau"},

    {"model.pruning-steps", 200'000, 1, 1'000'000'000,
     "Steps for finding the unnecessary actions of one state of a model"},
});

using SatOptions = base::OptionValues<kSatOptionTable>;

}  // namespace tactus::detail::sat
