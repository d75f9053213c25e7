#include "cli/job_arguments.hpp"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <format>
#include <optional>
#include <utility>

#include "io/files.hpp"
#include "service/common_fields.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::cli {
namespace {

bool isPositional(std::string_view option) {
  return !option.empty() && option[0] != '-';
}

std::string getLongName(const service::Field& field) {
  const std::string_view option = field.option.empty() ? field.fileOption : field.option;
  return std::string(option.substr(option.find(',') + 1));
}

service::InputValue makeInput(const std::string& value, bool isFile) {
  return isFile || value == "-" ? service::InputValue{std::nullopt, value}
                                : service::InputValue{value, std::nullopt};
}

// A value that is no choice is the next positional argument if the option's value may be omitted.
std::string resolveChoice(const service::Field& field, const std::string& value,
                          std::deque<std::string>& positionals) {
  if (std::ranges::contains(field.choices, text::toLowerCase(value)))
    return text::toLowerCase(value);
  if (field.implicitValue.empty() || (!value.empty() && !positionals.empty())) {
    throw text::InputError(std::format("{} takes one of {}, not '{}'", getLongName(field),
                                       text::joinStrings(field.choices, ", "),
                                       text::abbreviateText(value)));
  }
  if (!value.empty()) positionals.push_back(value);
  return std::string(field.implicitValue);
}

service::FieldValue convertOption(const service::Field& field, const service::NameList& values,
                                  bool isFile, std::deque<std::string>& positionals) {
  std::string value =
      field.choices.empty() ? values.back() : resolveChoice(field, values.back(), positionals);
  switch (field.type) {
    case service::FieldType::Flag: return field.choices.empty() || value == field.choices.back();
    case service::FieldType::Names: return text::joinStrings(values, ",");
    case service::FieldType::Paths: return values;
    case service::FieldType::Input: return makeInput(value, isFile);
    case service::FieldType::Steps:
    case service::FieldType::Text:
    case service::FieldType::Count:
    case service::FieldType::OutputFile: break;
  }
  return value;
}

void assignPositionals(const service::JobDescriptor& job, std::deque<std::string> positionals,
                       service::Arguments& arguments) {
  const bool hasOtherSource =
      arguments.has(service::kBatchField) || arguments.has(service::kInteractiveField);
  for (const service::Field* field : job.fields) {
    const bool isFile = isPositional(field->fileOption);
    if ((!isFile && !isPositional(field->option)) || arguments.has(*field) ||
        (hasOtherSource && field == job.batchInput))
      continue;
    if (!positionals.empty()) {
      arguments.set(*field, makeInput(positionals.front(), isFile));
      positionals.pop_front();
    } else if (!field->implicitValue.empty()) {
      arguments.set(*field, makeInput(std::string(field->implicitValue), true));
    }
  }
  if (!positionals.empty()) {
    throw text::InputError(std::format("the argument '{}' is one too many; {}",
                                       text::abbreviateText(positionals.front()), job.usage));
  }
}

void validateCombinations(const service::JobDescriptor& job, const service::Arguments& arguments) {
  if (const auto conflict = service::findFieldConflict(job, arguments, getLongName))
    throw text::InputError(*conflict + " (see --help)");
  if (!service::findMissingGroup(job, arguments).empty())
    throw text::InputError(std::string(job.usage));
}

service::NameList listInputPaths(const service::JobDescriptor& job,
                                 const service::Arguments& arguments) {
  service::NameList paths;
  for (const service::Field* field : job.fields) {
    if (field->type == service::FieldType::Paths) paths.append_range(arguments.getNames(*field));
    if (field->type != service::FieldType::Input) continue;
    if (const std::optional<std::string> path = arguments.getPath(*field)) paths.push_back(*path);
  }
  if (arguments.has(service::kBatchField)) paths.push_back(arguments.getText(service::kBatchField));
  if (arguments.has(service::kInteractiveField)) paths.emplace_back("-");
  return paths;
}

void validateOutputFile(const service::JobDescriptor& job, const service::Arguments& arguments,
                        const service::Field& field) {
  const std::string output = arguments.getText(field);
  const auto isGiven = [&](const service::Field* format) { return arguments.has(*format); };
  if (output == "-" && std::ranges::any_of(job.outputFormats, isGiven))
    throw text::InputError(getLongName(field) + " - needs standard output to itself; name a file");
  for (const std::string& input : listInputPaths(job, arguments)) {
    std::error_code error;
    if (std::filesystem::is_regular_file(output, error) &&
        std::filesystem::equivalent(output, input == "-" ? "/dev/stdin" : input, error))
      throw text::InputError(getLongName(field) + " would overwrite the input file " + output);
  }
  io::checkWritable(output);
}

void validateFiles(const service::JobDescriptor& job, const service::Arguments& arguments) {
  if (std::ranges::count(listInputPaths(job, arguments), "-") > 1)
    throw text::InputError("two inputs cannot both come from standard input");
  for (const service::Field* field : job.fields) {
    if (field->type == service::FieldType::OutputFile && arguments.has(*field))
      validateOutputFile(job, arguments, *field);
  }
}

}  // namespace

JobArgumentParser::JobArgumentParser(CLI::App& command) {
  for (const service::JobDescriptor& job : service::listJobs()) {
    if (job.command != command.get_name()) continue;
    jobs_.push_back(&job);
    for (const service::Field* field : job.fields) {
      if (std::ranges::contains(bindings_, field, &Binding::field)) continue;
      if (!field->option.empty()) addOption(command, *field, false);
      if (!field->fileOption.empty()) addOption(command, *field, true);
    }
  }
}

void JobArgumentParser::addOption(CLI::App& command, const service::Field& field, bool isFile) {
  const std::string name(isFile ? field.fileOption : field.option);
  const std::string help(isFile ? field.fileHelp : field.help);
  CLI::Option* option = nullptr;
  if (field.type == service::FieldType::Flag && field.choices.empty()) {
    option = command.add_flag(name)->description(help)->disable_flag_override();
  } else {
    const std::string valueName(isFile ? "FILE" : field.valueName);
    option = command.add_option(name)->description(help);
    option->type_name(isPositional(name) ? "" : valueName);
    if (field.type == service::FieldType::Names || field.type == service::FieldType::Paths)
      option->take_all();
    if (field.type == service::FieldType::Text && !field.implicitValue.empty())
      option->expected(0, 1);
  }
  if (help.empty()) option->group("");
  bindings_.push_back({&field, option, isFile});
}

const service::JobDescriptor& JobArgumentParser::selectJob(
    const service::Arguments& arguments) const {
  const service::JobDescriptor* selected = jobs_.front();
  for (const service::JobDescriptor* job : jobs_) {
    if (job->selector != nullptr && arguments.has(*job->selector)) selected = job;
  }
  for (const service::JobDescriptor* job : jobs_) {
    for (const service::Field* field : job->fields) {
      if (!arguments.has(*field) || std::ranges::contains(selected->fields, field)) continue;
      const bool isDefaultJob = selected->selector == nullptr;
      throw text::InputError(std::format("{} {} {} (see --help)", getLongName(*field),
                                         isDefaultJob ? "requires" : "excludes",
                                         getLongName(*(isDefaultJob ? job : selected)->selector)));
    }
  }
  return *selected;
}

JobArgumentParser::Invocation JobArgumentParser::parse() const {
  std::deque<std::string> positionals;
  for (const Binding& binding : bindings_) {
    if (binding.option->get_positional()) positionals.append_range(binding.option->results());
  }
  service::Arguments arguments;
  for (const auto& [field, option, isFile] : bindings_) {
    if (option->get_positional() || option->empty()) continue;
    arguments.set(*field, convertOption(*field, option->results(), isFile, positionals));
  }
  const service::JobDescriptor& job = selectJob(arguments);
  assignPositionals(job, std::move(positionals), arguments);
  validateCombinations(job, arguments);
  validateFiles(job, arguments);
  return {&job, std::move(arguments)};
}

std::string spellOption(const service::Field& field) {
  if (field.type != service::FieldType::Flag || field.choices.empty()) return getLongName(field);
  return std::format("{} {}", getLongName(field), field.choices.back());
}

}  // namespace tactus::detail::cli
