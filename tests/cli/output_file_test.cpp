// Each option that names an output file, with each kind of path.
#include <gmock/gmock.h>

#include <string>

#include "helpers/command.hpp"

namespace tactus::detail::test {
namespace {

struct OutputOption {
  std::string name;
  std::string arguments;  // the path follows them
  std::string marker;     // occurs only in the file's content
};

class OutputFileTest : public testing::TestWithParam<OutputOption> {
 protected:
  OutputFileTest() {
    directory.write("log", "earlier\n");
    directory.write("program", "==DOMAIN== o 1 h 1 ==BEGIN== o <- READH(0) ==END==");
    directory.write("road", "ext=[0,50] lanes=[1,2] ego=E (1,10,5,E)");
  }

  // `job PATH` in the script runs the command.
  [[nodiscard]] test::CommandResult runScript(const std::string& script) const {
    return directory.runShell("job() { $TACTUS " + GetParam().arguments + R"( "$@"; }; )" + script);
  }

  TemporaryDirectory directory;
};

TEST_P(OutputFileTest, AnOpenDescriptorIsAppendedTo) {
  for (const char* script :
       {"job /dev/stdout >> log", "job /dev/stderr 2>> log", "job /dev/fd/7 7>> log",
        "job /proc/self/fd/7 7>> log", "ln -sf /dev/fd/7 a; ln -sf a b; job b 7>> log",
        "job log >> log", "job ./log 2>> log", "ln -f log other; job other >> log", "job - >> log",
        "{ echo earlier; job /dev/stdout; } > log",
        "exec 7>> log; (exec 7>&-; job /proc/$$/fd/7); true"}) {
    directory.write("log", "earlier\n");
    EXPECT_EQ(runScript(script).status, 0) << script;
    EXPECT_THAT(directory.read("log"), testing::StartsWith("earlier\n")) << script;
    EXPECT_THAT(directory.read("log"), testing::HasSubstr(GetParam().marker)) << script;
  }
}

TEST_P(OutputFileTest, AReadOnlyDescriptorIsRefused) {
  EXPECT_EQ(runScript("job /dev/fd/7 7< log").status, 2);
  EXPECT_EQ(directory.read("log"), "earlier\n");
}

TEST_P(OutputFileTest, ALinkToAMissingFileRemainsALink) {
  EXPECT_EQ(runScript("ln -s target link; job link && test -L link").status, 0);
  EXPECT_THAT(directory.read("target"), testing::HasSubstr(GetParam().marker));
}

TEST_P(OutputFileTest, ANamedPipeReceivesTheWholeFile) {
  EXPECT_EQ(runScript("mkfifo pipe; job plain; job pipe & cmp pipe plain").status, 0);
}

TEST_P(OutputFileTest, TheTimeoutEndsTheWaitForAReader) {
  const test::CommandResult run = runScript("mkfifo pipe; job pipe --timeout 2");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, testing::HasSubstr("cannot write pipe: no process read it"));
}

INSTANTIATE_TEST_SUITE_P(
    EachOption, OutputFileTest,
    testing::Values(OutputOption{"SatModel", "sat p --model", "\"transitions\""},
                    OutputOption{"HyperOut", R"(hyper -p program '[<<{}>>p.] "G true"' --out)",
                                 "parity "},
                    OutputOption{"TrafficSvg", "traffic -e true road --svg", "</svg>"}),
    [](const auto& option) { return option.param.name; });

TEST(UnwritableOutput, IsRefusedBeforeTheSearch) {
  const TemporaryDirectory directory;
  directory.write("hard", buildPigeonholeFormula(13));
  for (const std::string path :
       {"missing/model", "hard/model", ".", "new/", "''", "/proc/model", "/dev/fd/77", "loop"}) {
    const test::CommandResult run =
        directory.runShell("ln -sfn loop loop; $TACTUS sat -f hard --model " + path);
    EXPECT_EQ(run.status, 2) << path;
    EXPECT_THAT(run.err, testing::HasSubstr("cannot write")) << path;
  }
}

TEST(OutputCheck, LeavesNoFileBehind) {
  EXPECT_EQ(
      TemporaryDirectory().runShell("mkdir d; $TACTUS sat false --model d/model >&2; ls -A d").out,
      "");
}

}  // namespace
}  // namespace tactus::detail::test
