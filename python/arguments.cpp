#include "arguments.hpp"

#include <pybind11/stl.h>

#include <algorithm>
#include <filesystem>
#include <format>
#include <utility>
#include <vector>

#include "interruption.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::python {
namespace {

namespace py = pybind11;

[[noreturn]] void throwTypeError(std::string_view keyword, std::string_view expected,
                                 py::handle value) {
  throw py::type_error(
      std::format("{} must be {}, not {}", keyword, expected, Py_TYPE(value.ptr())->tp_name));
}

template <class Value>
Value convertValue(std::string_view keyword, std::string_view expected, py::handle value) {
  try {
    return value.cast<Value>();
  } catch (const py::cast_error&) {
    throwTypeError(keyword, expected, value);
  }
}

bool isPath(py::handle value) {
  return py::hasattr(value, "__fspath__");
}

std::string convertPath(py::handle value) {
  const auto path = py::module_::import("os").attr("fsencode")(value).cast<std::string>();
  if (path.contains('\0')) throw text::InputError("the path has a null character");
  return path == "-" ? "./-" : path;
}

// A string is always the input itself. Read as a trace, "log.csv" would give a verdict on one step.
// A formula may be a name such as p or Train.inside, so it takes both signs to refuse one.
bool isFileName(const std::string& text, bool mayBeFormula) {
  constexpr std::size_t kMaxPathBytes = 4096;
  if (text.size() > kMaxPathBytes || text.find_first_of("\r\n;{") != std::string::npos)
    return false;
  const std::string extension = std::filesystem::path(text).extension();
  const bool hasExtension =
      extension.size() > 1 && std::ranges::all_of(extension.substr(1), [](unsigned char c) {
        return std::isalpha(c) != 0;
      });
  std::error_code error;
  if (mayBeFormula) return hasExtension && std::filesystem::is_regular_file(text, error);
  return hasExtension || std::filesystem::is_regular_file(text, error);
}

service::InputValue convertInput(const service::Field& field, py::handle value) {
  if (isPath(value)) return {std::nullopt, convertPath(value)};
  auto text = convertValue<std::string>(field.member, "a str or a pathlib.Path", value);
  if (isFileName(text, !field.option.empty())) {
    throw text::InputError(
        std::format("{} is the text '{}', which looks like the name of a file; to read that, pass "
                    "a pathlib.Path",
                    field.member, text::abbreviateText(text)));
  }
  return {std::move(text), std::nullopt};
}

// An item of a mapping becomes NAME=VALUE.
service::FieldValue convertNames(const service::Field& field, py::handle value) {
  if (py::isinstance<py::str>(value)) return value.cast<std::string>();
  if (!py::isinstance<py::iterable>(value)) throwTypeError(field.member, "a collection", value);
  const bool isMapping = py::hasattr(value, "keys");
  service::NameList names;
  for (const py::handle item : value) {
    auto name = convertValue<std::string>(field.member, "a collection of str", item);
    names.push_back(isMapping ? name + "=" + std::string(py::str(value[item])) : name);
  }
  return names;
}

service::FieldValue convertField(const service::Field& field, py::handle value) {
  switch (field.type) {
    case service::FieldType::Flag: return convertValue<bool>(field.member, "a bool", value);
    case service::FieldType::Input: return convertInput(field, value);
    case service::FieldType::Names: return convertNames(field, value);
    case service::FieldType::Paths: {
      if (isPath(value) || py::isinstance<py::str>(value))
        return service::NameList{convertPath(value)};
      service::NameList paths;
      for (const py::handle path : value) paths.push_back(convertPath(path));
      return paths;
    }
    case service::FieldType::Steps:
      return convertValue<service::StepList>(field.member, "a list of lists of str", value);
    case service::FieldType::Text:
    case service::FieldType::Count:
    case service::FieldType::OutputFile: break;
  }
  std::string text = py::str(value);
  service::validateChoice(field, text);
  return text;
}

template <class Number>
Number convertLimit(std::string_view keyword, std::string_view expected, py::handle value) {
  const auto number = convertValue<Number>(keyword, expected, value);
  if (number > 0) return number;
  throw text::InputError(std::format("{} must be {}, not {}", keyword, expected, number));
}

void validateKeywords(const service::JobDescriptor& job, const service::JobContext& context) {
  const auto getKeyword = [](const service::Field& field) { return std::string(field.member); };
  if (const auto conflict = service::findFieldConflict(job, context.arguments, getKeyword))
    throw text::InputError(*conflict);
  if (context.model != nullptr) return;
  std::vector<std::string_view> keywords;
  for (const service::Field* field : service::findMissingGroup(job, context.arguments)) {
    if (!field->member.empty()) keywords.push_back(field->member);
  }
  if (!keywords.empty())
    throw py::type_error(text::joinStrings(keywords, " or ") + " must be given");
}

}  // namespace

const service::JobDescriptor& findJob(std::string_view name) {
  const auto jobs = service::listJobs();
  const auto job = std::ranges::find(jobs, name, &service::JobDescriptor::name);
  if (job == jobs.end()) throw py::key_error(std::string(name));
  return *job;
}

service::JobContext makeJobContext(const service::JobDescriptor& job, const py::dict& keywords) {
  service::JobContext context{.arguments = {},
                              .limits = {.cancel = &getInterruptFlag()},
                              .isJson = true,
                              .wantsPicture = true};
  for (const auto& [key, value] : keywords) {
    if (value.is_none()) continue;
    const auto keyword = key.cast<std::string_view>();
    const auto field = std::ranges::find(job.fields, keyword, &service::Field::member);
    if (keyword == "timeout") {
      context.limits.time =
          Seconds(convertLimit<double>(keyword, "a positive number of seconds", value));
    } else if (keyword == "memory") {
      context.limits.memoryBytes =
          convertLimit<std::int64_t>(keyword, "a positive int of bytes", value);
    } else if (py::isinstance<ModelHandle>(value)) {
      context.model = value.cast<const ModelHandle&>().model;
    } else if (field != job.fields.end()) {
      service::FieldValue converted = convertField(**field, value);
      const bool* flag = std::get_if<bool>(&converted);
      if (flag == nullptr || *flag) context.arguments.set(**field, std::move(converted));
    } else {
      throw py::key_error(std::string(keyword));
    }
  }
  validateKeywords(job, context);
  return context;
}

StepValues convertStepValues(const py::dict& values) {
  StepValues step;
  for (const auto& [key, value] : values) {
    if (value.is_none()) continue;
    const auto name = convertValue<std::string>("the name of a signal", "a str", key);
    if (py::isinstance<py::bool_>(value)) {
      step[name] = value.cast<bool>();
    } else if (py::isinstance<py::int_>(value)) {
      step[name] = convertValue<std::int64_t>(name, "within 64 bits", value);
    } else if (py::isinstance<py::float_>(value)) {
      step[name] = value.cast<double>();
    } else {
      step[name] = convertValue<std::string>(name, "a bool, an int, a float or a str", value);
    }
  }
  return step;
}

std::string spellKeyword(const service::Field& field) {
  return std::format("{}{}", field.member, field.type == service::FieldType::Flag ? "=True" : "=");
}

}  // namespace tactus::detail::python
