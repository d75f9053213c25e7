// Lines from the user. On a terminal they can be edited and recalled, and Ctrl-C drops the line or
// stops the job, but does not end the program.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include "tactus/limits.hpp"

namespace tactus::detail::cli {

class Prompt {
 public:
  Prompt();
  Prompt(const Prompt&) = delete;
  Prompt& operator=(const Prompt&) = delete;
  ~Prompt();

  // The next line without surrounding white space, or none at the end of the input or after `quit`.
  std::optional<std::string> readLine(const std::string& prompt);
  // The limits, with Ctrl-C to cancel.
  static Limits makeCancellable(Limits limits);

 private:
  class Terminal;
  class Pipe;
  std::unique_ptr<Terminal> terminal_;
  std::unique_ptr<Pipe> pipe_;
};

}  // namespace tactus::detail::cli
