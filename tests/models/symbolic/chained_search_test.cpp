#include "models/symbolic/chained_search.hpp"

#include <gtest/gtest.h>

#include <format>
#include <map>

#include "check/symbolic/witness_paths.hpp"
#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "models/ispl/ispl_model.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::test {
namespace {

TEST(ChainedSearch, AgreesWithNaiveReachability) {
  constexpr std::size_t kVertexCount = 8;
  base::Budget budget;
  bdd::Manager bddManager(budget);
  std::vector<bdd::Bdd> vertices;
  for (bdd::Bdd rest(true); vertices.size() < kVertexCount; rest -= vertices.back())
    vertices.push_back(rest & bddManager.makeLiteral(bddManager.createVariable()));
  checkProperty(1000, [&] {
    std::vector<std::multimap<std::size_t, std::size_t>> edgesByPartition(1 + generateBelow(4));
    for (std::size_t count = generateBelow(16); count > 0; --count)
      edgesByPartition[generateBelow(edgesByPartition.size())].insert(
          {generateBelow(kVertexCount), generateBelow(kVertexCount)});
    const auto step = [&](std::size_t partition, const bdd::Bdd& set) {
      bdd::Bdd after;
      for (const auto& [from, to] : edgesByPartition[partition]) {
        if (set.intersects(vertices[from])) after |= vertices[to];
      }
      return after;
    };
    bdd::Bdd expected = vertices[0];
    for (std::size_t i = 0; i < kVertexCount * edgesByPartition.size(); ++i)
      expected |= step(i % edgesByPartition.size(), expected);
    models::ChainedSearch chaining(bddManager, vertices[0], edgesByPartition.size(), step);
    while (!chaining.advance()) continue;
    require(chaining.getReached() == expected, "the closure");
  });
}

// Each action moves a parcel to the next bin, or adds one to the first. No parcel is removed.
std::string makeConveyorModel(int binCount) {
  return std::format(
      "Agent A Vars: {} end Vars Actions = {{enter, {}}}; Evolution: b0 = b0 + 1 if Action = enter "
      "and b0 < 3; {} end Evolution end Agent {} Evaluation full if {}; last if A.b{} = 3; end "
      "Evaluation InitStates {}; end InitStates",
      formatSequence(binCount, "b{0} : 0 .. 3;", " "),
      formatSequence(binCount - 1, "move{0}", ", "),
      formatSequence(
          binCount - 1,
          "b{0} = b{0} - 1 and b{1} = b{1} + 1 if Action = move{0} and b{0} > 0 and b{1} < 3;",
          " "),
      formatSequence(4, "Agent Onlooker{0} end Agent", " "),
      formatSequence(binCount, "A.b{0} = 3", " and "), binCount - 1,
      formatSequence(binCount, "A.b{0} = 0", " and "));
}

class ConveyorTest : public testing::Test {
 protected:
  static constexpr int kBinCount = 8;

  [[nodiscard]] std::vector<std::uint64_t> decodeBinCounts(const bdd::BddValuation& state) {
    std::vector<std::uint64_t> counts;
    for (const auto& [bin, count] :
         model.getEncoding().decodeValues(state, model.getVisibleVariables()))
      counts.push_back(count);
    return counts;
  }

  static std::unique_ptr<models::IsplModel> readSource(base::Budget& budget) {
    auto source = std::make_unique<models::IsplModel>();
    source->text = makeConveyorModel(kBinCount);
    models::readIspl(*source, budget);
    return source;
  }

  static bdd::Bdd runToFixpoint(std::optional<models::ChainedSearch> chaining) {
    while (chaining && !chaining->advance()) continue;
    return chaining ? chaining->getReached() : bdd::Bdd();
  }

  base::Budget budget;
  std::unique_ptr<models::IsplModel> source = readSource(budget);
  models::SymbolicModel model{*source, budget};
  std::vector<models::ErrorCondition> errors;
  bdd::Bdd full = source->compileCondition("full", model.getSystem(), errors);
  bdd::Bdd last = source->compileCondition("last", model.getSystem(), errors);
};

TEST_F(ConveyorTest, ForwardAndBackwardChainingReachTheirFixpoints) {
  EXPECT_EQ(model.getReachableCount(), "65536");
  EXPECT_EQ(runToFixpoint(model.startForwardChaining(model.getInitialStates(), bdd::Bdd(true))),
            model.getReachableStates());
  EXPECT_EQ(runToFixpoint(model.startBackwardChaining(full, bdd::Bdd(true))),
            model.getReachableStates());
  EXPECT_EQ(runToFixpoint(model.startBackwardChaining(~last, bdd::Bdd(true))), ~last);
  EXPECT_EQ(runToFixpoint(model.startBackwardChaining(full, ~last)), full);
  EXPECT_TRUE(check::findChainedPath(model, model.getInitialStates(), ~last, full).states.empty());
}

TEST_F(ConveyorTest, AChainedPathMovesOneParcelAtATime) {
  const check::SymbolicPath path =
      check::findChainedPath(model, model.getInitialStates(), bdd::Bdd(true), full);
  std::vector<std::uint64_t> before(kBinCount);
  ASSERT_EQ(decodeBinCounts(path.states.at(0)), before);
  for (const bdd::BddValuation& state : std::span(path.states).subspan(1)) {
    const std::vector<std::uint64_t> now = decodeBinCounts(state);
    const auto bin = static_cast<std::size_t>(
        std::mismatch(now.begin(), now.end(), before.begin(), std::less_equal()).first -
        now.begin());
    ++before.at(bin);
    if (bin > 0) --before[bin - 1];
    ASSERT_EQ(now, before);
  }
  EXPECT_EQ(before, std::vector<std::uint64_t>(kBinCount, 3));
}

TEST(ChainedSearch, SharesTimeWithBreadthFirstSearchOnALargeModel) {
  const CheckResult result =
      tactus::check(*readModelText(makeConveyorModel(24)).model, {.formula = "AG EF full"});
  EXPECT_EQ(result.verdict, Verdict::Holds);
  EXPECT_EQ(result.reachable, std::uint64_t{1} << 48U);
}

}  // namespace
}  // namespace tactus::detail::test
