#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <vector>

#include "helpers/command.hpp"
#include "tactus/answer.hpp"

namespace tactus::detail::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

CommandResult runSynth(std::vector<std::string> arguments, const std::string& input = "") {
  arguments.insert(arguments.begin(), "synth");
  return TemporaryDirectory().runTactus(arguments, input);
}

TEST(SynthCommand, OnlyAMealyControllerSeesTheCurrentInput) {
  EXPECT_EQ(runSynth({"G(i <-> o)", "--inputs", "i"}).status, 0);
  EXPECT_EQ(runSynth({"G(i <-> o)", "--outputs", "o", "--moore"}).status, 1);
  EXPECT_EQ(runSynth({"G(i <-> X o)", "--outputs", "o", "--moore"}).status, 0);
}

TEST(SynthCommand, ASignalNeedsExactlyOneDirection) {
  EXPECT_THAT(runSynth({"G(i <-> o)"}).err, HasSubstr("--inputs"));
  EXPECT_THAT(runSynth({"G(i <-> o)", "--inputs", "i", "--outputs", "i,o"}).err,
              HasSubstr("'i' is both"));
  EXPECT_THAT(runSynth({"G(i <-> o) & z", "--inputs", "i", "--outputs", "o"}).err,
              HasSubstr("'z' is neither"));
}

TEST(SynthCommand, AMisspeltSignalIsAnErrorUnlessBothListsAreGiven) {
  EXPECT_THAT(runSynth({"G(o <-> X req)", "--inputs", "rq"}).err, HasSubstr("'rq' is not in"));
  EXPECT_EQ(runSynth({"G(o <-> X req)", "--inputs", "rq, req", "--outputs", "o"}).status, 1);
}

TEST(SynthCommand, ABatchAnswersEachLine) {
  const CommandResult run = runSynth({"--batch", "-", "--inputs", "i", "--outputs", "o", "--core"},
                                     "G(i <-> o)\nG F o & G(o -> i) & F o\n(\n");
  EXPECT_THAT(run.out, StartsWith("realizable\nunrealizable: G F o; G(o -> i)\nerror: line 3"));
  EXPECT_EQ(run.status, 2);
}

TEST(SynthCommand, TheExtensionSelectsTheFormatOfTheController) {
  const TemporaryDirectory directory;
  const auto writeController = [&](const std::string& name) {
    const CommandResult run =
        directory.runTactus({"synth", "G(i <-> X o)", "--inputs", "i", "--controller", name});
    return run.status == 0 ? directory.read(name) : run.err;
  };
  EXPECT_THAT(writeController("c.aag"), StartsWith("aag 2 1 1 1 0\n"));
  EXPECT_THAT(writeController("c.AIG"), StartsWith("aig 2 1 1 1 0\n"));
  EXPECT_THAT(writeController("c.hoa"), HasSubstr("controllable-AP: 1\n"));
  EXPECT_THAT(writeController("c.dot"), StartsWith("digraph"));
  EXPECT_THAT(writeController("c.svg"), HasSubstr("<svg"));
  EXPECT_THAT(writeController("c.txt"), HasSubstr("no known format"));
}

TEST(SynthCommand, AnUnrealizableFormulaWritesNoController) {
  const TemporaryDirectory directory;
  EXPECT_EQ(directory.runTactus({"synth", "G i", "--inputs", "i", "--controller", "c.aag"}).status,
            1);
  EXPECT_FALSE(std::filesystem::exists(directory.getPath() / "c.aag"));
}

TEST(SynthCommand, AControllerThatIsNotWrittenGivesTheExitStatusOfUnknown) {
  const CommandResult run = TemporaryDirectory().runTactus(
      {"synth", "G(X[8] g <-> r)", "--inputs", "r", "--controller", "c.svg"});
  EXPECT_THAT(run.out, testing::StartsWith("realizable"));
  EXPECT_THAT(run.err, testing::HasSubstr("c.svg was not written"));
  EXPECT_EQ(run.status, 3);
}

TEST(SynthCommand, AnErrorInATlsfFileOfABatchNamesThatFile) {
  const TemporaryDirectory directory;
  directory.write("a.tlsf", "INFO { SEMANTICS: Mealy }\nMAIN { OUTPUTS { x; }\nGUARANTEE { y; } }");
  directory.write("b.tlsf", "G x");
  const CommandResult run = directory.runTactus({"synth", "--batch", "-"}, "a.tlsf\nb.tlsf\n");
  EXPECT_THAT(run.out, HasSubstr("line 1: a.tlsf, line 3, column 13: "));
  EXPECT_THAT(run.out, HasSubstr("line 2: b.tlsf: a TLSF file starts with INFO {"));
}

TEST(SynthCommand, ASignalAlsoNamesItsIndexedAtomsUnlessTheOtherListHasThem) {
  EXPECT_EQ(runSynth({"G(r_0 <-> r)", "--inputs", "r"}).status, 1);
  EXPECT_EQ(runSynth({"G(r_0 <-> r)", "--inputs", "r", "--outputs", "r_0"}).status, 0);
}

TEST(SynthCommand, ThePlayShowsTheConflictOfTheCore) {
  EXPECT_THAT(runSynth({"G(x <-> X X a) & G(y <-> X b)", "--inputs", "a,b", "--core"}).out,
              HasSubstr("output x"));
}

TEST(SynthCommand, ATimeoutGivesUnknown) {
  const CommandResult run =
      runSynth({"-f", "-", "--inputs", "", "--timeout", "0.2"}, buildPigeonholeFormula(30));
  EXPECT_EQ(run.out, "unknown: out of time\n");
}

TEST(SynthRequest, ReturnsTheControllerOrThePlay) {
  std::string reply;
  const auto setReply = [&](const std::string& message) { reply = message; };
  answer(R"j({"job": "synth", "formula": "G(i <-> o)", "inputs": ["i"], "controller": "aag"})j", {},
         setReply);
  EXPECT_THAT(reply, HasSubstr(R"("controller":{"latches":0,"gates":0,"text":"aag 1 1 0 1 0)"));
  answer(R"({"job": "synth", "formula": "G F i", "outputs": []})", {}, setReply);
  EXPECT_THAT(reply, HasSubstr(R"("play":{"steps":1,"loop_start":0,"signals":[{"name":"i",)"
                               R"("input":true,"values":[false]}]})"));
}

}  // namespace
}  // namespace tactus::detail::test
