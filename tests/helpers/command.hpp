// Runs the built `tactus` in a temporary directory.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tactus::detail::test {

struct CommandResult {
  int status = 0;
  std::string out;
  std::string err;
};

class TemporaryDirectory {
 public:
  TemporaryDirectory();
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
  ~TemporaryDirectory();

  void write(const std::string& name, const std::string& text) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] const std::filesystem::path& getPath() const { return path_; }

  [[nodiscard]] CommandResult runTactus(const std::vector<std::string>& arguments,
                                        const std::string& input = "") const;
  // `$TACTUS` in the script is the command.
  [[nodiscard]] CommandResult runShell(const std::string& script,
                                       const std::string& input = "") const;

 private:
  std::filesystem::path path_;
};

// The pigeonhole formula for `holes + 1` pigeons, which is unsatisfiable and has only exponential
// resolution proofs.
std::string buildPigeonholeFormula(int holes);

}  // namespace tactus::detail::test
