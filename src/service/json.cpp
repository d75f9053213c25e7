// The public `toJson` functions.
#include "tactus/json.hpp"

#include "render/result_json.hpp"
#include "text/json_writer.hpp"

namespace tactus {
namespace detail::service {
namespace {

template <class Result>
std::string formatJson(const Result& result, std::optional<std::size_t> line) {
  text::JsonWriter json;
  json.beginObject();
  render::writeOutcome(json, result, line);
  render::writeDetails(json, result);
  json.endObject();
  return json.takeText();
}

}  // namespace
}  // namespace detail::service

std::string toJson(const Outcome& outcome, std::optional<std::size_t> line) {
  return detail::service::formatJson(outcome, line);
}

std::string toJson(const SatResult& result, std::optional<std::size_t> line) {
  return detail::service::formatJson(result, line);
}

std::string toJson(const SynthResult& result, std::optional<std::size_t> line) {
  return detail::service::formatJson(result, line);
}

std::string toJson(const CheckResult& result, std::optional<std::size_t> line) {
  return detail::service::formatJson(result, line);
}

std::string toJson(const AutomatonResult& result, std::optional<std::size_t> line) {
  return detail::service::formatJson(result, line);
}

std::string toJson(const EnglishResult& result, std::optional<std::size_t> line) {
  return detail::service::formatJson(result, line);
}

std::string toJson(const ExplainResult& result, std::optional<std::size_t> line) {
  return detail::service::formatJson(result, line);
}

std::string toJson(const HyperResult& result, std::optional<std::size_t> line) {
  return detail::service::formatJson(result, line);
}

std::string toJson(const MonitorResult& result, std::optional<std::size_t> line) {
  return detail::service::formatJson(result, line);
}

std::string toJson(const TrafficResult& result, std::optional<std::size_t> line) {
  return detail::service::formatJson(result, line);
}

std::string toJson(const RecordingResult& result) {
  return detail::service::formatJson(result, std::nullopt);
}

std::string toJson(const Violation& violation) {
  detail::text::JsonWriter json;
  json.beginObject();
  detail::render::writeViolation(json, violation);
  json.endObject();
  return json.takeText();
}

}  // namespace tactus
