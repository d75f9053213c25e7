#include "service/common_fields.hpp"

#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <cstdint>
#include <format>
#include <string>

#include "api/options.hpp"
#include "logic/syntax.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::service {
namespace {

void addAssignment(const std::string& assignment, std::string_view subject,
                   std::string_view example, Parameters& values) {
  const std::size_t separator = assignment.find('=');
  const std::string digits =
      separator == std::string::npos ? "" : boost::trim_copy(assignment.substr(separator + 1));
  const char* end = digits.data() + digits.size();
  std::int64_t& value = values[boost::trim_copy(assignment.substr(0, separator))];
  if (const auto parsed = std::from_chars(digits.data(), end, value);
      parsed.ec != std::errc() || parsed.ptr != end) {
    throw text::InputError(
        std::format("{} is NAME=VALUE with a 64-bit integer VALUE, as in {}, not '{}'", subject,
                    example, text::abbreviateText(assignment)));
  }
}

}  // namespace

Syntax getSyntax(const Arguments& arguments) {
  const std::string name = arguments.getText(kSyntaxField);
  return name.empty() ? Syntax::Tactus : logic::parseSyntaxName(name);
}

Specification readSpecification(Arguments& arguments, const Field& input) {
  const bool isEnglish = arguments.getFlag(kEnglishField);
  return {arguments.readInput(input),
          isEnglish ? Specification::Language::English : Specification::Language::Ltl,
          getSyntax(arguments), arguments.getFlag(kFiniteField), parseParameters(arguments)};
}

Parameters parseParameters(const Arguments& arguments) {
  Parameters parameters;
  for (const std::string& assignment : arguments.getNames(kParametersField))
    addAssignment(assignment, "a parameter", "n=5", parameters);
  return parameters;
}

OptionOverrides parseTuningOptions(const Arguments& arguments) {
  OptionOverrides overrides;
  for (const std::string& assignment : arguments.getNames(kTuningField)) {
    addAssignment(assignment, "a tuning option", "symbolic=0", overrides);
    api::validateOptions(overrides);  // before a later assignment can replace the value
  }
  return overrides;
}

}  // namespace tactus::detail::service
