// Runs the commands of the manual. A `console` block must print what it shows, apart from times
// and lines of "...".
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <regex>
#include <sstream>

#include "helpers/command.hpp"

namespace tactus::detail::test {
namespace {

namespace fs = std::filesystem;

struct Example {
  std::string page;
  std::string command;
  std::optional<std::string> output = {};
};

void readExamples(const fs::path& page, std::vector<Example>& examples) {
  std::ifstream stream(page);
  std::string blockLanguage;
  for (std::string line; std::getline(stream, line);) {
    if (line.starts_with("```")) {
      blockLanguage = line.substr(3);
    } else if (blockLanguage == "console" && line.starts_with("$ ")) {
      examples.push_back({page.filename(), line.substr(2), ""});
    } else if (blockLanguage == "console") {
      examples.back().output = examples.back().output.value_or("") + line + "\n";
    } else if (blockLanguage == "sh" && line.starts_with("build/tactus ")) {
      examples.push_back({page.filename(), line.substr(line.find('/') + 1)});
    } else if (blockLanguage.empty() && line.starts_with("    tactus ") &&
               line.contains("examples/") && !line.contains(".xml")) {
      examples.push_back({page.filename(), line});
    }
  }
}

std::regex buildOutputPattern(const std::string& expectedOutput) {
  std::string pattern =
      std::regex_replace(expectedOutput, std::regex(R"([\\^$.|?*+(){}\[\]])"), R"(\$&)");
  pattern = std::regex_replace(pattern, std::regex(R"(\d+\\\.\d ms)"), R"(\S+ m?s)");
  return std::regex(std::regex_replace(pattern, std::regex(R"(\n(\\\.){3}\n)"), R"(\n(.*\n)*)"));
}

// Runs `commands` with tactus on PATH and the example files in both `directory` and its examples/.
test::CommandResult runWithExamples(const TemporaryDirectory& directory,
                                    const std::string& commands) {
  return directory.runShell("cp -r " TACTUS_EXAMPLES " " TACTUS_EXAMPLES
                            "/* . && PATH=$(dirname $TACTUS):$PATH && {\n" +
                            commands + "\n} 2>&1");
}

TEST(Manual, ItsCommandsPrintWhatItShows) {
  const fs::path root = fs::path(TACTUS_EXAMPLES).parent_path();
  std::vector<Example> examples;
  readExamples(root / "README.md", examples);
  for (const auto& entry : fs::directory_iterator(root / "docs")) {
    if (entry.path().extension() == ".md") readExamples(entry.path(), examples);
  }
  EXPECT_GT(examples.size(), 25);
  const TemporaryDirectory directory;
  for (const auto& [page, command, output] : examples) {
    const test::CommandResult run = runWithExamples(directory, command);
    if (output)
      EXPECT_TRUE(std::regex_match(run.out, buildOutputPattern(*output)))
          << page << ": " << command << "\n"
          << run.out;
    else
      EXPECT_LE(run.status, 1) << page << ": " << command << "\n" << run.out;
  }
}

TEST(Manual, AnInterruptedBatchIsResumedWithNoAnswerLost) {
  std::stringstream page;
  page << std::ifstream(fs::path(TACTUS_EXAMPLES).parent_path() / "docs/batches.md").rdbuf();
  const std::string text = page.str();
  const std::size_t start = text.find("```sh\n") + 6;
  const TemporaryDirectory directory;
  directory.write("spread.sh", text.substr(start, text.find("```", start) - start));
  std::string formulas;
  std::string expectedAnswers;
  for (int i = 0; i < 1200; ++i) {
    formulas += i % 3 == 0 ? "G p & F ~p\n" : "F p\n";
    expectedAnswers += i % 3 == 0 ? "unsatisfiable\n" : "satisfiable\n";
  }
  directory.write("formulas.txt", formulas);
  // The first run is terminated while its last part solves an intractable formula.
  directory.write("endless.txt", formulas + buildPigeonholeFormula(14) + "\n");
  const test::CommandResult run = runWithExamples(directory, R"(
    export HOME=$PWD; mkdir first; cd first; cp ../endless.txt formulas.txt; set -m; bash ../spread.sh & job=$!
    until [ -f part.0000.out ] && [ -f part.0001.out ] && [ -s part.0002.tmp ]; do sleep 0.05; done
    kill -TERM -- -$job; wait; ls part.*.out
    cp ../formulas.txt . && bash ../spread.sh)");
  EXPECT_THAT(run.out, testing::Not(testing::HasSubstr("part.0002.out")));
  EXPECT_EQ(directory.read("first/answers.txt"), expectedAnswers);
}

}  // namespace
}  // namespace tactus::detail::test
