#include "traffic/sumo_config.hpp"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <filesystem>
#include <format>
#include <initializer_list>
#include <ranges>

#include "text/input_error.hpp"
#include "text/utf8.hpp"
#include "traffic/number.hpp"
#include "traffic/xml_reader.hpp"

namespace tactus::detail::traffic {
namespace {

bool isOneOf(std::string_view text, std::initializer_list<std::string_view> candidates) {
  return std::ranges::contains(candidates, text);
}

// SUMO saves a space in a file name as %20.
std::string decodePercentEscapes(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view digits = text.substr(i + 1, 2);
    unsigned char byte = 0;
    const bool isEscape =
        text[i] == '%' && digits.size() == 2 &&
        std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
    decoded += isEscape ? static_cast<char>(byte) : text[i];
    if (isEscape) i += digits.size();
  }
  return decoded;
}

std::vector<std::string> splitOptionValue(std::string_view value) {
  constexpr std::string_view kWhitespace = " \t\r\n";
  std::vector<std::string> items;
  for (const auto part : std::views::split(value, ',')) {
    const std::string_view item(part);
    const std::size_t first = item.find_first_not_of(kWhitespace);
    if (first != std::string_view::npos)
      items.push_back(
          decodePercentEscapes(item.substr(first, item.find_last_not_of(kWhitespace) + 1 - first)));
  }
  return items;
}

// SUMO writes each option as <NAME value="VALUE"/>. Empty if `comment` lacks the option.
std::string_view findRecordedValue(std::string_view comment, std::string_view option) {
  const std::string prefix = std::format("<{} value=\"", option);
  const std::size_t offset = comment.find(prefix);
  if (offset == std::string_view::npos) return {};
  comment.remove_prefix(offset + prefix.size());
  return comment.substr(0, comment.find('"'));
}

}  // namespace

bool isTrueValue(std::string_view value) {
  return isOneOf(text::toLowerCase(value), {"true", "yes", "on", "1", "x", "t"});
}

void rejectUnsupportedOption(std::string_view option, std::string_view value) {
  if (option == "lateral-resolution" && parseDecimal(value).value_or(0) > 0)
    throw text::InputError(std::format(
        "lateral-resolution {} selects SUMO's sublane model, in which vehicles drive side by side "
        "in one lane, but MLSL has only whole lanes; remove that option and run SUMO again",
        text::abbreviateText(value)));
  if (option == "mesosim" && isTrueValue(value))
    throw text::InputError(
        "mesosim selects SUMO's mesoscopic model, in which vehicles have no lanes or exact "
        "positions; remove that option and run SUMO again");
}

std::optional<RecordedOptions> parseRecordedOptions(std::string_view comment) {
  if (!comment.contains("<configuration") && !comment.contains("<sumoConfiguration"))
    return std::nullopt;
  for (const std::string_view option : {"lateral-resolution", "mesosim"})
    rejectUnsupportedOption(option, findRecordedValue(comment, option));
  return RecordedOptions{isTrueValue(findRecordedValue(comment, "fcd-output.geo"))};
}

std::string resolveFileReference(const std::string& referringFile, std::string_view reference) {
  return std::filesystem::path(referringFile).parent_path() / reference;
}

SumoConfig readSumoConfig(const std::string& path, base::Budget& budget) {
  SumoConfig config;
  std::string value;  // of the current option: an attribute, or the element's text
  const auto setOption = [&](std::string_view option) {
    for (const std::string& item : splitOptionValue(value)) {
      if (isOneOf(option, {"net-file", "net", "n"}))
        config.networkFile = resolveFileReference(path, item);
      if (isOneOf(option, {"route-files", "routes", "r", "additional-files", "additional", "a"}))
        config.typeFiles.push_back(resolveFileReference(path, item));
      if (option == "no-internal-links") config.usesInternalLanes = !isTrueValue(item);
      rejectUnsupportedOption(option, item);
    }
    value.clear();
  };
  readXml(path,
          {.onStart =
               [&](const XmlElement& element) {
                 value = element.findAttribute("value").value_or(
                     element.findAttribute("v").value_or(""));
               },
           .onEnd = setOption,
           .onText = [&](std::string_view text) { value += text; }},
          budget);
  if (config.networkFile.empty() && config.typeFiles.empty())
    throw text::InputError(std::format(
        "{} is not a SUMO configuration: it has no net-file, route-files or additional-files",
        path));
  return config;
}

}  // namespace tactus::detail::traffic
