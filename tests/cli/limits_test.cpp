// Each limit of docs/limits.md. Endless input shows that it is refused without being read whole.
#include <gmock/gmock.h>

#include "helpers/command.hpp"

namespace tactus::detail::test {
namespace {

struct OversizedInput {
  const char* name;
  const char* input;  // a shell command; `rep TEXT` repeats for ever
  const char* arguments;
  const char* expectedError;
};

class InputLimitTest : public testing::TestWithParam<OversizedInput> {};

TEST_P(InputLimitTest, InputIsRefused) {
  const auto [name, input, arguments, expectedError] = GetParam();
  const TemporaryDirectory directory;
  directory.write("road", "ext=[0,50] lanes=[1,2] ego=E (1,10,5,E)");
  const test::CommandResult run =
      directory.runShell(std::string(R"(rep() { yes -- "$1" | tr -d '\n'; }; { )") + input +
                         "; } 2>&- | $TACTUS " + arguments);
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, testing::HasSubstr(expectedError));
}

INSTANTIATE_TEST_SUITE_P(
    Readers, InputLimitTest,
    testing::Values(
        OversizedInput{"FormulaSize", "yes 'p &'", "sat -f -", "64 MiB"},
        OversizedInput{"FormulaNesting", "rep '(' | head -c 100001", "sat -f -", "100000 levels"},
        OversizedInput{"AutomatonAtoms", "seq -s '|' -f p%g 40001", "automaton -f -", "40000"},
        OversizedInput{"JsonSize", "echo { >big; truncate -s 5G big",
                       "sat -f - 2>&-; $TACTUS check big p", "4 GiB"},
        OversizedInput{"JsonNesting", R"(echo '{"states":'; rep '[')", "check - p", "line 2"},
        OversizedInput{"IsplSize", "yes -- --", "check -", "64 MiB"},
        OversizedInput{"IsplNesting", "echo Agent A RedStates:; rep '!' | head -c 1001", "check -",
                       "1000 levels"},
        OversizedInput{"IsplBits", "echo Agent A Vars:; seq -f 'x%g : 0 .. 255;' 2001", "check -",
                       "16000 bits"},
        OversizedInput{"ProgramSize", "yes //", "hyper --property ni -p -", "16 MiB"},
        OversizedInput{"ProgramNesting",
                       "echo '==DOMAIN== o 1 ==BEGIN== o :='; rep '(' | head -c 1001",
                       "hyper --property ni -p -", "1000 levels"},
        OversizedInput{"ProgramWidth", "echo '==DOMAIN== o 4097'", "hyper --property ni -p -",
                       "4096"},
        OversizedInput{"RoadSize", "yes '# a comment'", "traffic -e true -", "256 MiB"},
        OversizedInput{"RoadLanes", "echo 'ext=[0,1] lanes=[0,501]'", "traffic -e true -", "500"},
        OversizedInput{"MlslSize", "yes", "traffic - road", "1 MiB"},
        OversizedInput{"MlslNesting", "rep '(' | head -c 1001", "traffic - road", "1000 levels"},
        OversizedInput{"SentencesSize", "yes always x", "english -f -", "4 MiB"},
        OversizedInput{"SentenceNesting", "rep 'next ' | head -c 2005; echo x", "english -f -",
                       "400"},
        OversizedInput{"SentenceSteps", "echo x within 10001 steps", "english -f -", "10000"},
        OversizedInput{"TraceLine", "rep 'p '", "monitor 'G F p'", "1 MiB"},
        OversizedInput{"TableLine", "rep 'p,'", "monitor --csv 'G F p'", "1 MiB"},
        OversizedInput{"RecordingTag", R"(echo '<fcd-export a="'; yes)", "traffic -e true --fcd -",
                       "1 MiB"},
        OversizedInput{"RecordingNesting", "echo '<fcd-export>'; yes '<a>'",
                       "traffic -e true --fcd -", "100 levels"},
        OversizedInput{"RequestSize", "yes ''", "answer 1>&2", "64 MiB"}),
    [](const auto& testCase) { return testCase.param.name; });

}  // namespace
}  // namespace tactus::detail::test
