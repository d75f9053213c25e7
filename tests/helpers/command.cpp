#include "helpers/command.hpp"

#include <sys/wait.h>

#include <boost/algorithm/string/replace.hpp>
#include <cstdlib>
#include <format>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace tactus::detail::test {
namespace {

std::string quoteForShell(const std::string& text) {
  return "'" + boost::replace_all_copy(text, "'", "'\\''") + "'";
}

}  // namespace

TemporaryDirectory::TemporaryDirectory() {
  std::string pattern = std::filesystem::temp_directory_path() / "tactus-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr)
    throw std::runtime_error("cannot create the directory " + pattern);
  path_ = pattern;
}

TemporaryDirectory::~TemporaryDirectory() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void TemporaryDirectory::write(const std::string& name, const std::string& text) const {
  std::ofstream(path_ / name, std::ios::binary) << text;
}

std::string TemporaryDirectory::read(const std::string& name) const {
  std::ostringstream text;
  text << std::ifstream(path_ / name, std::ios::binary).rdbuf();
  return text.str();
}

CommandResult TemporaryDirectory::runTactus(const std::vector<std::string>& arguments,
                                            const std::string& input) const {
  std::string script = "\"$TACTUS\"";
  for (const std::string& argument : arguments) script += " " + quoteForShell(argument);
  return runShell(script, input);
}

CommandResult TemporaryDirectory::runShell(const std::string& script,
                                           const std::string& input) const {
  write(".in", input);
  const std::string command =
      std::format("cd {} && TACTUS={} bash -c {} <.in >.out 2>.err", quoteForShell(path_),
                  quoteForShell(TACTUS_COMMAND), quoteForShell(script));
  // NOLINTNEXTLINE(bugprone-command-processor,cert-env33-c,concurrency-mt-unsafe)
  const int status = std::system(command.c_str());
  return {.status = WEXITSTATUS(status), .out = read(".out"), .err = read(".err")};
}

std::string buildPigeonholeFormula(int holes) {
  std::string text = "true";
  for (int pigeon = 0; pigeon <= holes; ++pigeon) {
    text += " & (false";
    for (int hole = 0; hole < holes; ++hole) text += std::format(" | p{}h{}", pigeon, hole);
    text += ")";
    for (int other = 0; other < pigeon; ++other) {
      for (int hole = 0; hole < holes; ++hole) {
        text += std::format(" & ~(p{0}h{2} & p{1}h{2})", pigeon, other, hole);
      }
    }
  }
  return text;
}

}  // namespace tactus::detail::test
