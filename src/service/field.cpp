#include "service/field.hpp"

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <format>
#include <ranges>

#include "io/files.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::service {

void validateChoice(const Field& field, std::string_view value) {
  if (field.choices.empty() || std::ranges::contains(field.choices, value)) return;
  throw text::InputError(std::format("\"{}\" must be one of {}, not '{}'", field.member,
                                     text::joinStrings(field.choices, ", "),
                                     text::abbreviateText(value)));
}

template <class Value>
Value Arguments::getValue(const Field& field) const {
  const auto entry = values_.find(&field);
  const Value* value = entry == values_.end() ? nullptr : std::get_if<Value>(&entry->second);
  return value == nullptr ? Value() : *value;
}

bool Arguments::getFlag(const Field& field) const {
  return getValue<bool>(field);
}

std::string Arguments::getText(const Field& field) const {
  return getValue<std::string>(field);
}

std::size_t Arguments::getCount(const Field& field) const {
  const std::string digits = boost::trim_copy(getText(field));
  const char* end = digits.data() + digits.size();
  std::size_t count = 0;
  if (std::from_chars(digits.data(), end, count).ptr == end && count > 0) return count;
  throw text::InputError(
      std::format("the number of {} must be a positive integer, such as 4, not '{}'", field.member,
                  text::abbreviateText(digits)));
}

NameList Arguments::getNames(const Field& field) const {
  auto names = getValue<NameList>(field);
  const std::string text = getText(field);
  for (const auto name : std::views::split(text, ','))
    names.push_back(boost::trim_copy(std::string(name.begin(), name.end())));
  return names;
}

StepList Arguments::getSteps(const Field& field) const {
  return getValue<StepList>(field);
}

std::optional<std::string> Arguments::getPath(const Field& field) const {
  return has(field) ? std::get<InputValue>(values_.at(&field)).path : std::nullopt;
}

std::string Arguments::readInput(const Field& field) {
  if (!has(field)) return "";
  auto& [text, path] = std::get<InputValue>(values_.at(&field));
  if (!text) text = io::readFile(path.value_or(""), field.maxBytes);
  return *text;
}

}  // namespace tactus::detail::service
