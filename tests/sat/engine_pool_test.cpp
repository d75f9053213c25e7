#include "sat/engine_pool.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <format>
#include <new>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "base/memory.hpp"
#include "helpers/command.hpp"
#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "tactus/sat.hpp"

namespace tactus::detail::test {
namespace {

Limits makeImmediateThreadLimits(std::size_t threadCount) {
  return {.options = {{"portfolio.thread-delay-us", 1}, {"portfolio.warmup-ticks", 0}},
          .threads = threadCount};
}

// The tableau fulfils its eventualities one at a time, so `bmc` decides it.
std::string buildManyEventualities() {
  std::string text = "G fixed";
  for (int i = 0; i < 1000; ++i)
    text += std::format(" & F p{0} & F ~p{0} & G(p{0} -> X q{0} | p{1})", i, i + 1);
  return text;
}

// Runs an engine that `create` constructs until the pool ends.
std::shared_ptr<sat::EngineTask> runInPool(decltype(sat::EngineInfo::create) create) {
  FormulaFixture bench;
  const sat::DecisionProblem problem(bench.formulas, bench.parse("p"), bench.budget);
  sat::EngineInfo info = sat::getEngineTable().front();
  info.create = create;
  sat::EnginePool pool(problem, bench.formulas.size(), 1);
  const auto engine = pool.startEngine(info);
  while (!pool.pollWorkers()) std::this_thread::yield();
  return pool.finish();
}

TEST(EnginePool, ThreadsChangeNoVerdictAndLoseNoEvidence) {
  checkProperty(300, [] {
    const std::string text =
        generateBelow(3) == 0 ? generateLtl(8) + " & " + generateLtl(8) : generateSpecification(5);
    const SatResult result =
        tactus::sat({.formula = text,
                     .wantsModel = true,
                     .wantsTableau = generateBelow(8) == 0,
                     .limits = makeImmediateThreadLimits(2 + generateBelow(4))});
    require(result.verdict == tactus::sat({.formula = text, .limits = {.threads = 1}}).verdict,
            text);
    require(result.notes.empty(), text);
    require((result.model != nullptr) == (result.verdict == Verdict::Sat), text);
  });
}

TEST(EnginePool, TheVerdictOfAWorkerHasAModel) {
  const SatResult result = tactus::sat({.formula = buildManyEventualities(),
                                        .wantsModel = true,
                                        .limits = makeImmediateThreadLimits(2),
                                        .includeStatistics = true});
  EXPECT_EQ(result.statistics.value_or(SatStatistics()).decidingEngine, "bmc");
  EXPECT_NE(result.model, nullptr);
}

TEST(EnginePool, OneThreadIsRepeatable) {
  const auto listTicks = [] {
    const SatResult result = tactus::sat({.formula = buildManyEventualities(),
                                          .limits = makeImmediateThreadLimits(1),
                                          .includeStatistics = true});
    std::vector<std::size_t> ticks;
    for (const EngineStatistics& engine : result.statistics.value_or(SatStatistics()).engines)
      ticks.push_back(engine.ticks);
    return ticks;
  };
  EXPECT_EQ(listTicks(), listTicks());
}

TEST(EnginePool, TheTimeoutAndCancellationStopAllThreads) {
  SatRequest request{.formula = buildPigeonholeFormula(16), .limits = makeImmediateThreadLimits(4)};
  request.limits.time = Seconds(0.2);
  EXPECT_EQ(tactus::sat(request).reason, StopReason::Time);
  std::atomic<bool> cancel = false;
  request.limits.time.reset();
  request.limits.cancel = &cancel;
  request.limits.onProgress = [&](const Progress&) { cancel = true; };
  EXPECT_EQ(tactus::sat(request).reason, StopReason::Cancelled);
}

TEST(EnginePool, AboveHalfTheMemoryCapTheJobContinuesOnOneThread) {
  SatRequest request{.formula = buildManyEventualities(), .limits = makeImmediateThreadLimits(4)};
  const std::vector<char> occupied(std::size_t{200} << 20U, 1);
  request.limits.memoryBytes = base::readResidentBytes() * 2 - occupied.size() / 8;
  EXPECT_EQ(tactus::sat(request).verdict, Verdict::Sat);
}

// A thread's stack has the size of the stack limit, which here exceeds the address space limit.
TEST(EnginePool, WithoutAddressSpaceForAThreadTheJobContinuesOnOne) {
  const CommandResult run = TemporaryDirectory().runShell(
      "ulimit -s 4000000 && ulimit -v 2000000 && $TACTUS --version || exit 77; "
      "$TACTUS sat -f - --threads 4 --option portfolio.thread-delay-us=1",
      buildManyEventualities());
  if (run.status == 77)
    GTEST_SKIP() << "the hard stack limit or a sanitizer rules out these limits";
  EXPECT_EQ(run.status, 0) << run.err;
}

TEST(EnginePool, AFailedAllocationEndsThePoolWithoutAVerdict) {
  EXPECT_EQ(runInPool([](sat::DecisionProblem&) -> std::unique_ptr<sat::Engine> {
              throw std::bad_alloc();
            }),
            nullptr);
}

TEST(EnginePool, AFailedSelfCheckReachesTheCaller) {
  const auto create = [](sat::DecisionProblem&) -> std::unique_ptr<sat::Engine> {
    throw std::logic_error("failed");
  };
  EXPECT_THROW(runInPool(create), std::logic_error);
}

}  // namespace
}  // namespace tactus::detail::test
