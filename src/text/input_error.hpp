// The exception for invalid input, with its source location.
#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <string_view>
#include <utility>

#include "tactus/outcome.hpp"

namespace tactus::detail::text {

struct SourceLocation {
  std::size_t line = 0;
  std::size_t column = 0;
};

class InputError : public std::exception {
 public:
  // An error without a source location.
  explicit InputError(std::string message);
  // An error in a stream whose text is no longer available.
  InputError(std::string message, SourceLocation location);
  // An error at byte `offset` of `text`.
  InputError(std::string message, std::string_view text, std::size_t offset);
  // An error at `location`, which is a view into `text`.
  InputError(std::string message, std::string_view text, std::string_view location);

  void appendHint(std::string_view hint) { diagnostic_.message.append("; ").append(hint); }

  // Names the field that the message advises to set. Each front end appends its own spelling of it.
  InputError&& withField(std::string_view field) && {
    diagnostic_.field = field;
    return std::move(*this);
  }

  [[nodiscard]] const char* what() const noexcept override { return diagnostic_.message.c_str(); }
  [[nodiscard]] const Diagnostic& getDiagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

// The message for a `subject` that is nested more than `maxDepth` levels deep.
std::string formatNestingError(std::string_view subject, std::size_t maxDepth);

}  // namespace tactus::detail::text
