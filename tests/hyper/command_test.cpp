// `tactus hyper` on the examples, and its exported game.
#include <gmock/gmock.h>

#include <filesystem>
#include <string>

#include "helpers/command.hpp"
#include "hyper_helpers.hpp"

namespace tactus::detail::test {
namespace {

using testing::HasSubstr;

TEST(HyperCommand, TheExamplesHaveTheirVerdicts) {
  const TemporaryDirectory directory;
  const auto run = [&](const std::string& name, const std::string& property) {
    return directory.runTactus(
        {"hyper", "-p", TACTUS_EXAMPLES "/" + name + ".program", "--property", property});
  };
  EXPECT_THAT(run("password-check", "ni").out, HasSubstr("It goes wrong at step"));
  EXPECT_EQ(run("timing-leak", "ni").status, 1);
  EXPECT_EQ(run("timing-leak", "od-async").status, 0);
  EXPECT_EQ(run("one-time-pad", "gni").status, 0);
  EXPECT_EQ(run("one-time-pad", "ni").status, 1);
}

TEST(HyperCommand, AGameIsWrittenWholeOrNotAtAll) {
  const TemporaryDirectory directory;
  directory.write("small", buildProgram("h 2 o 2", "h <- READH(0); o := h"));
  directory.write("large", buildProgram("h 64 o 64", "h <- READH(0); o := h"));
  EXPECT_EQ(
      directory
          .runTactus({"hyper", "-p", "small", "--property", "od", "-rab", "x", "-out", "small.pg"})
          .status,
      1);
  EXPECT_FALSE(doesPlayerZeroWin(directory.read("small.pg")));
  EXPECT_THAT(
      directory.runTactus({"hyper", "-p", "large", "--property", "od", "--out", "large.pg"}).err,
      HasSubstr("too large"));
  EXPECT_FALSE(std::filesystem::exists(directory.getPath() / "large.pg"));
  EXPECT_EQ(
      directory.runTactus({"hyper", "-p", "small", "--property", "od", "--out", "small"}).status,
      2);
}

}  // namespace
}  // namespace tactus::detail::test
