// Each input as a named pipe.
#include <gmock/gmock.h>

#include <string>

#include "helpers/command.hpp"

namespace tactus::detail::test {
namespace {

TEST(NamedPipe, TheTimeoutEndsTheWaitForAWriter) {
  const TemporaryDirectory directory;
  directory.write("road", "ext=[0,50] lanes=[1,2] ego=E (1,10,5,E)");
  directory.write("traces", "pipe\n");
  ASSERT_EQ(directory.runShell("mkfifo pipe").status, 0);
  for (const std::string job :
       {"sat -f pipe", "sat --batch pipe", "check pipe p", "english -f pipe", "automaton -f pipe",
        "monitor 'G p' pipe", "monitor -f pipe road", "monitor 'G p' --batch traces",
        "hyper --property ni -p pipe", "traffic pipe road", "traffic -e true pipe",
        "traffic -e true --fcd pipe"}) {
    const test::CommandResult run = directory.runShell("$TACTUS " + job + " --timeout 0.1 --json");
    EXPECT_EQ(run.status, 3) << job << run.err;
    EXPECT_THAT(run.out, testing::HasSubstr(R"("reason":"time")")) << job;
  }
}

TEST(NamedPipe, ALateWriterIsWaitedFor) {
  for (const std::string job : {"sat -f pipe", "sat --batch pipe", "sat -f pipe --timeout 100"}) {
    const test::CommandResult run = TemporaryDirectory().runShell(
        "mkfifo pipe; $TACTUS " + job + " & sleep 0.2; echo false > pipe; wait");
    EXPECT_THAT(run.out, testing::StartsWith("unsatisfiable\n")) << job;
  }
}

TEST(NamedPipe, TheTimeoutOfABatchDoesNotCoverPausesOfItsWriter) {
  EXPECT_EQ(
      TemporaryDirectory().runShell("$TACTUS sat --timeout 1 --batch <(sleep 1.5; echo p)").out,
      "satisfiable\n");
}

TEST(NamedPipe, ARequestThatNeverArrivesIsUnknown) {
  EXPECT_THAT(
      TemporaryDirectory().runShell("mkfifo pipe; $TACTUS answer --timeout 0.1 0<>pipe").out,
      testing::StartsWith(R"({"verdict":"unknown")"));
}

}  // namespace
}  // namespace tactus::detail::test
