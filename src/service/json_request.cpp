#include "service/json_request.hpp"

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

#include "tactus/answer.hpp"
#include "text/input_error.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::service {
namespace {

constexpr Field kJobMember{FieldType::Text, "job"};
constexpr Field kViewMember{FieldType::Flag, "html"};

nlohmann::json parseObject(std::string_view text) {
  if (text.size() > kMaxRequestBytes)
    throw text::InputError(
        std::format("the request is longer than {} MiB", kMaxRequestBytes >> 20U));
  constexpr int kMaxDepth = 3;
  const auto checkDepth = [](int depth, auto /*event*/, const auto& /*value*/) {
    if (depth > kMaxDepth) throw text::InputError("the request nests deeper than any member can");
    return true;
  };
  nlohmann::json object;
  try {
    object = nlohmann::json::parse(text, checkDepth);
  } catch (const nlohmann::json::parse_error& error) {
    throw text::InputError("the request is not JSON", text, std::min(error.byte - 1, text.size()));
  } catch (const nlohmann::json::out_of_range&) {
    throw text::InputError("the request has a number that is out of range");
  }
  if (!object.is_object() || !object.contains("job"))
    throw text::InputError(R"(expected a request such as {"job": "sat", "formula": "G p"})");
  return object;
}

template <class Value>
Value convertMember(const Field& field, const nlohmann::json& value, std::string_view expected) {
  try {
    return value.get<Value>();
  } catch (const nlohmann::json::type_error&) {
    throw text::InputError(std::format("\"{}\" must be {}", field.member, expected));
  }
}

std::string readText(const Field& field, const nlohmann::json& value) {
  auto text = convertMember<std::string>(field, value, "a string");
  validateChoice(field, text);
  return text;
}

FieldValue readMember(const Field& field, const nlohmann::json& value) {
  switch (field.type) {
    case FieldType::Flag: return convertMember<bool>(field, value, "true or false");
    case FieldType::Text: return readText(field, value);
    case FieldType::Count:
      if (value.is_number()) return value.dump();
      throw text::InputError(std::format("\"{}\" must be a number", field.member));
    case FieldType::Input:
      return InputValue{convertMember<std::string>(field, value, "a string"), std::nullopt};
    case FieldType::Names:
      if (value.is_string()) return value.get<std::string>();
      return convertMember<NameList>(field, value, "a list of strings");
    case FieldType::Steps:
      return convertMember<StepList>(field, value, "a list of lists of strings");
    case FieldType::Paths:
    case FieldType::OutputFile: break;
  }
  throw text::InputError(std::format("\"{}\" names a file, which a request cannot", field.member));
}

// The item whose `name` member equals `name`, among those in which it is not empty.
template <class Item>
const Item* findByName(std::string_view kind, std::string_view name, std::vector<const Item*> items,
                       std::string_view Item::* nameMember) {
  std::erase_if(items, [&](const Item* item) { return (item->*nameMember).empty(); });
  const auto found = std::ranges::find(items, name, nameMember);
  if (found != items.end()) return *found;
  throw text::InputError(text::formatUnknownName(
      kind, name, items.size(), [&](std::size_t i) { return items[i]->*nameMember; }));
}

}  // namespace

JsonRequest parseJsonRequest(std::string_view text) {
  const nlohmann::json object = parseObject(text);
  std::vector<const JobDescriptor*> jobs;
  for (const JobDescriptor& job : listJobs()) {
    if (!job.needsFiles) jobs.push_back(&job);
  }
  JsonRequest request;
  request.job = findByName("job", convertMember<std::string>(kJobMember, object["job"], "a string"),
                           jobs, &JobDescriptor::name);
  std::vector<const Field*> fields = request.job->fields;
  fields.insert(fields.end(), {&kJobMember, &kViewMember});
  for (const auto& member : object.items()) {
    const Field& field = *findByName("member", member.key(), fields, &Field::member);
    request.arguments.set(field, readMember(field, member.value()));
  }
  request.wantsView = request.arguments.getFlag(kViewMember);
  return request;
}

}  // namespace tactus::detail::service
