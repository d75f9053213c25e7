#include "io/files.hpp"

#include <gmock/gmock.h>

#include "helpers/command.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::test {
namespace {

using testing::ElementsAre;

std::vector<std::string> readLines(const std::string& text, std::size_t maxLineBytes = 1000) {
  const TemporaryDirectory directory;
  directory.write("file", text);
  io::LineReader reader(directory.getPath() / "file", maxLineBytes);
  std::vector<std::string> lines;
  while (!reader.hasReadAll()) {
    reader.readSome();
    while (const auto line = reader.takeLine()) {
      lines.push_back(line->text);
      EXPECT_EQ(line->number, lines.size());
    }
  }
  return lines;
}

TEST(LineReader, RecognisesAllThreeLineEnds) {
  EXPECT_THAT(readLines("a\nb\r\nc\rd\n\ne"), ElementsAre("a", "b", "c", "d", "", "e"));
  EXPECT_THAT(readLines("a\r\n"), ElementsAre("a"));
  EXPECT_THAT(readLines(""), ElementsAre());
}

TEST(LineReader, CarriageReturnAndLineFeedMayArriveApart) {
  const std::string first(16383, 'x');
  EXPECT_THAT(readLines(first + "\r\ny\n", 100'000), ElementsAre(first, "y"));
}

TEST(LineReader, AnOverlongLineIsTruncatedAndCountsOnce) {
  const auto lines = readLines(std::string(200'000, 'x') + "\r\ny\n");
  ASSERT_THAT(lines, ElementsAre(testing::StartsWith("xxx"), "y"));
  EXPECT_GT(lines[0].size(), 1000);
  EXPECT_LT(lines[0].size(), 100'000);
}

TEST(ReadFile, StopsSoonAfterTheLimit) {
  EXPECT_LT(io::readFile("/dev/zero", 1000).size(), 100'000);
}

TEST(ReadFile, RefusesADirectory) {
  EXPECT_THROW(io::readFile(TemporaryDirectory().getPath(), 1000), text::InputError);
}

}  // namespace
}  // namespace tactus::detail::test
