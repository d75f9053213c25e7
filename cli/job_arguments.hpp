// Derives a command's options from its jobs' descriptors, and turns their values into arguments.
#pragma once

#include <CLI/App.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "service/field.hpp"
#include "service/job_descriptor.hpp"

namespace tactus::detail::cli {

class JobArgumentParser {
 public:
  // Adds the options of all jobs whose command has the name of `command`.
  explicit JobArgumentParser(CLI::App& command);

  struct Invocation {
    const service::JobDescriptor* job;
    service::Arguments arguments;
  };

  // Call it after CLI11 has parsed the command line. Throws `InputError`.
  [[nodiscard]] Invocation parse() const;

 private:
  struct Binding {
    const service::Field* field;
    const CLI::Option* option;
    bool isFile;  // the option names the file of an input
  };

  void addOption(CLI::App& command, const service::Field& field, bool isFile);
  [[nodiscard]] const service::JobDescriptor& selectJob(const service::Arguments& arguments) const;

  std::vector<const service::JobDescriptor*> jobs_;
  std::vector<Binding> bindings_;
};

// As in "--program" or "--deadlocks stutter".
std::string spellOption(const service::Field& field);

}  // namespace tactus::detail::cli
