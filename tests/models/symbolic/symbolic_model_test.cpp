// A model built from a front end other than ISPL, and its reuse between jobs.
#include "models/symbolic/symbolic_model.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <format>
#include <thread>

#include "models/model.hpp"
#include "models/symbolic/model_pool.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::test {
namespace {

// Variables with the values 0 to 2 and interleaved bits. Only the first changes: it counts.
struct CounterFrontEnd : models::FrontEnd {
  explicit CounterFrontEnd(int variableCount) {
    names.atoms.intern("zero");
    for (int i = 0; i < variableCount; ++i)
      variables.add({.name = std::format("x{}", i),
                     .owner = {},
                     .type = models::VariableType::Integer,
                     .domainSize = 3});
  }

  [[nodiscard]] models::TransitionSystem buildTransitionSystem(
      bdd::Manager& manager) const override {
    ++buildCount;
    models::BitOrder order;
    std::vector<models::VariableValue> ones;
    for (const models::VariableId id : variables.getIds()) ones.push_back({id, 1});
    for (const std::size_t bitIndex : {0U, 1U}) {
      for (const models::VariableId id : variables.getIds()) order.push_back({id, bitIndex});
    }
    models::TransitionSystem system{models::Encoding(variables, order, manager)};
    system.initialCondition = system.encoding.encodeValues(ones);
    system.mutableVariables = {kCounter};
    bdd::Bdd relation;
    for (const std::uint64_t value : {0U, 1U, 2U})
      relation |=
          system.encoding.encodeValues({{{kCounter, value}}}) &
          system.encoding.encodeValues({{{kCounter, (value + 1) % 3}}}, models::TimeFrame::Next);
    system.evolutions.push_back({relation, {kCounter}, {}});
    return system;
  }
  [[nodiscard]] std::string validateAtom(std::string_view /*name*/) const override { return ""; }
  void validateStateCondition(std::string_view /*condition*/) const override {}
  bdd::Bdd compileCondition(std::string_view /*condition*/, const models::TransitionSystem& system,
                            std::vector<models::ErrorCondition>& /*errors*/) const override {
    return system.encoding.encodeValues({{{kCounter, 0}}});
  }

  static constexpr models::VariableId kCounter{0};
  mutable std::atomic<int> buildCount = 0;
};

TEST(SymbolicModel, DomainConstraintsAreCheapInAnInterleavedOrder) {
  base::Budget budget;
  const CounterFrontEnd source(30);
  const models::SymbolicModel model(source, budget);
  EXPECT_EQ(model.getReachableCount(), "3");
  EXPECT_LT(model.getJobStepCount(), 200'000);
}

TEST(SymbolicModel, DomainConstraintsAreCheapForManyVariables) {
  std::string variables;
  std::string initial = "true";
  for (int i = 0; i < 1000; ++i) {
    variables += std::format("x{} : 0 .. 2; ", i);
    initial += std::format(" and A.x{} = 1", i);
  }
  const ModelResult read = readModelText(std::format(
      "Agent A Vars: {} end Vars end Agent InitStates {}; end InitStates", variables, initial));
  base::Budget budget;
  const auto model = std::get<1>(read.model->representation)->acquire(budget);
  EXPECT_EQ(model->getReachableCount(), "1");
  EXPECT_LT(model->getJobStepCount(), 200'000);
}

class CounterModel : public testing::Test {
 protected:
  std::unique_ptr<CounterFrontEnd> source = std::make_unique<CounterFrontEnd>(3);
  const std::atomic<int>& buildCount = source->buildCount;
  const Model model{std::make_shared<models::SymbolicModelPool>(std::move(source))};
};

TEST_F(CounterModel, SuccessiveJobsBuildItOnce) {
  EXPECT_EQ(tactus::check(model, {.formula = "AG AF zero"}).verdict, Verdict::Holds);
  EXPECT_EQ(tactus::check(model, {.formula = "AX zero"}).verdict, Verdict::Fails);
  EXPECT_EQ(tactus::check(model, {.formula = "AX ~zero", .state = "zero"}).verdict, Verdict::Holds);
  EXPECT_EQ(buildCount, 1);
}

TEST_F(CounterModel, AJobReusesTheAutomatonVariablesOfTheLast) {
  for (int i = 0; i < 20; ++i)
    ASSERT_EQ(tactus::check(model, {.formula = "G F(zero & X ~zero)"}).verdict, Verdict::Holds);
  base::Budget budget;
  const auto built = std::get<1>(model.representation)->acquire(budget);
  EXPECT_EQ(built->getManager().getVariableCount(), 2 * built->getEncoding().getBitCount());
}

TEST_F(CounterModel, ConcurrentJobsAgree) {
  const auto runJobs = [&] {
    for (int i = 0; i < 50; ++i)
      EXPECT_EQ(tactus::check(model, {.formula = "F G ~zero"}).verdict, Verdict::Fails);
  };
  const std::jthread other(runJobs);
  runJobs();
}

}  // namespace
}  // namespace tactus::detail::test
