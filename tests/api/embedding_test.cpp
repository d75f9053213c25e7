// What a program that embeds Tactus relies on: thread safety, no leaks, limits on every job.
#include <gmock/gmock.h>
#include <malloc.h>

#include <future>

#include "helpers/command.hpp"
#include "helpers/formulas.hpp"
#include "tactus/json.hpp"

namespace tactus::detail::test {
namespace {

constexpr const char* kLeakingProgram =
    "==DOMAIN== o 4 h 4 l 4 ==BEGIN== h <- READH(0); o := h ==END==";

// Calls each job once and concatenates the JSON results, which contain no timings.
std::string runAllJobs(const Model& json, const Model& ispl) {
  const SatResult satisfiable =
      tactus::sat({.formula = "<<a>>G F p & <<a>>F G ~p", .wantsModel = true});
  return modelToJson(*satisfiable.model) +
         toJson(tactus::check(json, {.formula = "<<gate>>(G F ~in_gate)"})) +
         toJson(tactus::check(ispl, {.formula = "<<railway>>(F passing & F G ~passing)"})) +
         toJson(automaton({.specification = {"G(a -> F b)"}, .format = AutomatonFormat::Hoa})) +
         toJson(tactus::english({.text = "always x\nnever x", .wantsCheck = true})) +
         toJson(tactus::monitor(
             {.specification = {"G(a -> X b)"}, .traceText = "a\n", .wantsNextSteps = true})) +
         toJson(Outcome(
             tactus::hyper({.program = kLeakingProgram,
                            .property = FlowProperty{FlowProperty::Kind::NonInterference}}))) +
         toJson(Outcome(tactus::traffic(
             {"<@ re(ego) ; free @>", "ext=[0,50] lanes=[1,2] ego=E (1,10,5,E)"}))) +
         toJson(Outcome(tactus::sat({.formula = "p &"})));
}

class Embedding : public testing::Test {
 protected:
  [[nodiscard]] std::string computeResults() const {
    return runAllJobs(*json_.model, *ispl_.model);
  }

 private:
  ModelResult json_ = readModelFile(TACTUS_EXAMPLES "/train-gate.json");
  ModelResult ispl_ = readModelFile(TACTUS_EXAMPLES "/level-crossing.ispl");
};

TEST_F(Embedding, ConcurrentCallsMatchASequentialCall) {
  const auto isSvgEmpty = [] {
    return automaton({.specification = {"a U b"}, .format = AutomatonFormat::Svg}).text.empty();
  };
  const std::string expected = computeResults();
  std::vector<std::future<bool>> threads(6);
  for (std::future<bool>& thread : threads) {
    thread = std::async(std::launch::async, [&] {
      bool isSame = !isSvgEmpty();
      for (int round = 0; round < 20; ++round) isSame = isSame && computeResults() == expected;
      return isSame;
    });
  }
  for (std::future<bool>& thread : threads) EXPECT_TRUE(thread.get());
}

TEST_F(Embedding, RepeatedCallsDoNotLeakMemory) {
  const auto measureHeapBytesAfter = [&](int roundCount) {
    while (roundCount-- > 0) EXPECT_FALSE(computeResults().empty());
    return mallinfo2().uordblks + mallinfo2().hblkhd;
  };
  const std::size_t baselineBytes = measureHeapBytesAfter(100);
  EXPECT_LE(measureHeapBytesAfter(300), baselineBytes + 4096);
}

TEST(Limits, AGraphLayoutTimeoutIsUnknown) {
  const TemporaryDirectory directory;
  const test::CommandResult run = directory.runTactus(
      {"automaton", "--format=svg", "--timeout=0.05", "G(a <-> X X X X X X b)"});
  EXPECT_EQ(run.out, "unknown: out of time\n");
}

TEST(Limits, AFailedWriteLeavesTheOutputFileUnchanged) {
  const TemporaryDirectory directory;
  directory.write("model.json", "old");
  const std::string formula = repeatText("long", 1000);
  EXPECT_NE(
      directory.runShell("ulimit -f 1; $TACTUS sat " + formula + " --model model.json").status, 0);
  EXPECT_EQ(directory.read("model.json"), "old");
  EXPECT_EQ(directory.runShell("ls").out, "model.json\n");
}

}  // namespace
}  // namespace tactus::detail::test
