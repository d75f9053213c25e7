// The fields of a job, and their values in one invocation. A field has a spelling for each front
// end, and a front end that has no spelling for it does not offer it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tactus::detail::service {

enum class FieldType : std::uint8_t {
  Flag,
  Text,
  Count,       // a positive integer, kept as its digits
  Names,       // a list, or one string with commas between the names
  Paths,       // a list of input files
  Steps,       // a list of lists of names
  Input,       // a text, which the command line may give as a file
  OutputFile,  // a path; "-" is standard output
};

struct Field {
  FieldType type;
  std::string_view member = {};  // of a JSON request, and the keyword in Python
  // As in "-p,--program". A name in capitals is a positional argument.
  std::string_view option = {};
  std::string_view valueName = {};
  std::string_view help = {};  // without it, the option is hidden
  // The values that a `Text` may have. For a `Flag`, the option's values for false and true.
  std::span<const std::string_view> choices = {};
  // Of a `Text` whose option has no value, and of an `Input` whose file is not named.
  std::string_view implicitValue = {};
  // Of an `Input`: the option that names its file, and the maximum size of that.
  std::string_view fileOption = {};
  std::string_view fileHelp = {};
  std::size_t maxBytes = 0;
  const Field* requiredField = nullptr;  // must be given whenever this one is
};

// Throws `InputError` if the field has choices and `value` is none of them.
void validateChoice(const Field& field, std::string_view value);

struct InputValue {
  std::optional<std::string> text;  // none until the file has been read
  std::optional<std::string> path;  // "-" is standard input
};

using NameList = std::vector<std::string>;
using StepList = std::vector<NameList>;
using FieldValue = std::variant<bool, std::string, NameList, StepList, InputValue>;

// A field that was not given is false or empty.
class Arguments {
 public:
  void set(const Field& field, FieldValue value) { values_[&field] = std::move(value); }
  void erase(const Field& field) { values_.erase(&field); }
  [[nodiscard]] bool has(const Field& field) const { return values_.contains(&field); }

  [[nodiscard]] bool getFlag(const Field& field) const;
  // Also the string that a `Names` field was given as.
  [[nodiscard]] std::string getText(const Field& field) const;
  // Throws `InputError` unless the field was given as a positive integer.
  [[nodiscard]] std::size_t getCount(const Field& field) const;
  [[nodiscard]] NameList getNames(const Field& field) const;
  [[nodiscard]] StepList getSteps(const Field& field) const;
  // Of an `Input` that is in a file.
  [[nodiscard]] std::optional<std::string> getPath(const Field& field) const;
  // Reads the file on the first call. Throws `InputError`.
  std::string readInput(const Field& field);

 private:
  template <class Value>
  [[nodiscard]] Value getValue(const Field& field) const;

  std::map<const Field*, FieldValue> values_;
};

}  // namespace tactus::detail::service
