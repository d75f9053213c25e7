#include "sat/evidence/unsat_core.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <string>
#include <vector>

#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "logic/normal_form.hpp"
#include "sat/evidence/model_rotation.hpp"
#include "sat/exact_verdict.hpp"

namespace tactus::detail::test {
namespace {

// A rule over a few atoms, so that cores are long chains.
std::string generateChainRule(bool isBranching) {
  const auto generateAtom = [] { return "p" + std::to_string(generateBelow(4)); };
  const std::string first = generateElement({"", "~"}) + generateAtom();
  const std::string second = generateElement({"", "~"}) + generateAtom();
  const std::string path = instantiateScheme(
      generateElement({"$1", "G $1", "F $1", "G($1 -> X $2)", "G($1 -> X $2)", "G($1 -> F $2)",
                       "($1 U $2)", "($1 W $2)", "($1 M $2)", "($1 R $2)", "F G $1", "X X $1"}),
      {first, second});
  return isBranching ? "<<" + generateCoalition() + ">>" + path : path;
}

TEST(UnsatCore, IsMinimalUnderAConstraintWithEachTechnique) {
  int coreCount = 0;
  checkProperty(600, [&] {
    FormulaFixture bench;
    const bool isBranching = generateBelow(2) == 0;
    std::string text = generateChainRule(isBranching);
    const logic::FormulaId constraint = bench.parse(text);
    std::vector<logic::FormulaId> conjuncts;
    for (std::size_t count = 6 + generateBelow(10); count > 0; --count) {
      const std::string rule = generateChainRule(isBranching);
      conjuncts.push_back(bench.parse(rule));
      text += "; " + rule;
    }
    const auto isSatisfiable = [&](const std::vector<std::size_t>& indices) {
      std::vector<logic::FormulaId> parts{constraint};
      for (const std::size_t index : indices) parts.push_back(conjuncts[index]);
      return computeExactVerdict(bench, logic::makeJunction(bench.formulas, logic::Op::And, parts));
    };
    std::vector<std::size_t> allIndices(conjuncts.size());
    std::iota(allIndices.begin(), allIndices.end(), 0);
    if (isSatisfiable(allIndices)) return;
    ++coreCount;
    base::Budget budget({.options = {{"core.incremental", generateElement({1, 1, 0})},
                                     {"core.initial-ticks", generateElement({50'000, 20})},
                                     {"core.reset-ticks", generateElement({1'000'000, 100})},
                                     {"core.rotation", generateElement({1, 1, 1, 0})}}});
    const auto core = sat::computeMus(bench.formulas, conjuncts, constraint, budget);
    require(std::ranges::is_sorted(core) && !isSatisfiable(core), text);
    for (const std::size_t member : core) {
      std::vector<std::size_t> others = core;
      std::erase(others, member);
      require(isSatisfiable(others), text);
    }
  });
  EXPECT_GT(coreCount, 100);
}

TEST(UnsatCore, TheSearchForALassoIsBoundedWhereModelsMustBranch) {
  FormulaFixture bench;
  const logic::FormulaId constraint = bench.parse("E X p & E X ~p");
  const std::vector conjuncts{bench.parse("q"), bench.parse("q -> r"), bench.parse("~r")};
  bench.formulas.internAgent("a");
  base::Budget budget(
      {.memoryBytes = std::size_t{1} << 30U, .options = {{"portfolio.warmup-ticks", 100'000'000}}});
  EXPECT_EQ(sat::computeMus(bench.formulas, conjuncts, constraint, budget).size(), 3);
}

TEST(ModelRotation, OneLassoShowsThatAWholeChainIsNecessary) {
  FormulaFixture bench;
  const logic::FormulaId chain = bench.parse(
      "p0 & " + formatSequence(300, "G(p{0} -> X p{1})", " & ") + " & G(p7 | q) & G ~p300");
  std::vector<logic::FormulaId> conjuncts = sat::collectTopConjuncts(bench.formulas, chain, false);
  for (logic::FormulaId& f : conjuncts)
    f = logic::toNegationNormalForm(bench.formulas, f, bench.budget);
  sat::PeriodicRun allTrue{.steps = {{}}};
  for (const auto atom : base::makeIdRange<logic::AtomId>(bench.formulas.getAtomCount()))
    allTrue.steps[0].push_back(atom);
  std::vector memberships(conjuncts.size(), sat::Membership::Candidate);
  memberships.back() = sat::Membership::Necessary;
  sat::ModelRotation rotation(bench.formulas, conjuncts, bench.budget);
  EXPECT_EQ(rotation.markNecessary(allTrue, conjuncts.size() - 1, memberships, 1000), 301);
  EXPECT_EQ(memberships[301], sat::Membership::Candidate);
}

}  // namespace
}  // namespace tactus::detail::test
