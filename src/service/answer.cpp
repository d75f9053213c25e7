// Runs a request in JSON, and sends its progress, preview and result as JSON.
#include "tactus/answer.hpp"

#include <format>
#include <new>
#include <optional>
#include <utility>

#include "api/guarded.hpp"
#include "render/html_parts.hpp"
#include "service/job_descriptor.hpp"
#include "service/json_request.hpp"
#include "tactus/json.hpp"
#include "text/json_writer.hpp"

namespace tactus {
namespace detail::service {
namespace {

using Send = std::function<void(const std::string&)>;

std::string formatNotification(std::string_view key, std::string_view text) {
  text::JsonWriter json;
  json.beginObject();
  json.writeMember(key, text);
  json.endObject();
  return json.takeText();
}

std::string spellMember(const Field& field) {
  return std::format("\"{}\"", field.member);
}

std::string formatReport(Report& report, const std::optional<render::Html>& view) {
  const Outcome& outcome = report.getOutcome();
  text::JsonWriter json;
  json.beginObject();
  report.writeMembers(json, std::nullopt);
  if (outcome.verdict == Verdict::Error && outcome.error.line > 0)
    json.writeMember("input", report.errorInput->member);
  if (view) json.writeMember("html", view->getMarkup());
  json.endObject();
  return json.takeText();
}

// If the view does not fit into memory, the verdict and a note replace it.
std::string formatReportWithView(Report& report) {
  try {
    return formatReport(report, report.renderView());
  } catch (const std::bad_alloc&) {
    const Outcome& outcome = report.getOutcome();
    return formatReport(report,
                        render::renderBanner(outcome.verdict, render::formatHeadline(outcome), {},
                                             "No evidence is shown: out of memory."));
  }
}

Verdict runJsonRequest(std::string_view text, Limits limits, const Send& send) {
  JsonRequest request = parseJsonRequest(text);
  JobContext context{.arguments = std::move(request.arguments),
                     .limits = std::move(limits),
                     .isJsonRequest = true,
                     .isJson = true,
                     .wantsView = request.wantsView};
  context.showProgress = [&](const std::string& line) {
    send(formatNotification("progress", line));
  };
  context.showPreview = [&](const render::Html& view) {
    send(formatNotification("preview", view.getMarkup()));
  };
  const auto report = invokeJob(*request.job, request.job->run, context, spellMember);
  send(request.wantsView ? formatReportWithView(*report) : formatReport(*report, std::nullopt));
  return report->getOutcome().verdict;
}

}  // namespace
}  // namespace detail::service

Verdict answer(std::string_view request, Limits limits,
               const std::function<void(const std::string&)>& send) {
  bool isSent = false;
  const Outcome outcome = detail::api::runGuarded([&] {
    const Verdict verdict = detail::service::runJsonRequest(request, std::move(limits), send);
    isSent = true;
    return verdict;
  });
  if (!isSent) send(toJson(outcome));
  return outcome.verdict;
}

}  // namespace tactus
