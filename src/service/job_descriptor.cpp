#include "service/job_descriptor.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "render/outcome_text.hpp"
#include "service/common_fields.hpp"
#include "service/jobs/jobs.hpp"

namespace tactus::detail::service {

Limits JobContext::makeLimits(std::string_view unit) const {
  Limits result = limits;
  for (const auto& [name, value] : parseTuningOptions(arguments)) result.options[name] = value;
  if (arguments.has(kThreadsField)) {
    const std::size_t count = arguments.getCount(kThreadsField);
    result.threads = limits.threads == 0 ? count : std::min(count, limits.threads);
  } else if (arguments.has(kBatchField)) {
    result.threads = 1;
  }
  result.onProgress = {};
  if (showProgress) {
    result.onProgress = [this, unit](const Progress& progress) {
      showProgress(progressPrefix + render::formatProgress(progress, unit));
    };
  }
  return result;
}

std::span<const JobDescriptor> listJobs() {
  static const std::array kJobs{
      describeSatJob(),       describeSynthJob(),   describeCheckJob(),
      describeEnglishJob(),   describeExplainJob(), describeAutomatonJob(),
      describeMonitorJob(),   describeHyperJob(),   describeTrafficJob(),
#ifndef __EMSCRIPTEN__
      describeRecordingJob(),
#endif
  };
  return kJobs;
}

std::optional<std::string> findFieldConflict(const JobDescriptor& job, const Arguments& arguments,
                                             std::string (*getName)(const Field&)) {
  for (std::vector<const Field*> group : job.exclusiveGroups) {
    std::erase_if(group, [&](const Field* field) { return !arguments.has(*field); });
    if (group.size() > 1) return getName(*group[0]) + " excludes " + getName(*group[1]);
  }
  for (const Field* field : job.fields) {
    const Field* required = field->requiredField;
    if (arguments.has(*field) && required != nullptr && !arguments.has(*required))
      return getName(*field) + " requires " + getName(*required);
  }
  return std::nullopt;
}

std::span<const Field* const> findMissingGroup(const JobDescriptor& job,
                                               const Arguments& arguments) {
  for (const std::vector<const Field*>& group : job.requiredGroups) {
    if (std::ranges::none_of(group, [&](const Field* field) { return arguments.has(*field); }))
      return group;
  }
  return {};
}

std::unique_ptr<Report> invokeJob(const JobDescriptor& job, JobFunction function,
                                  JobContext& context, std::string (*spellField)(const Field&)) {
  std::unique_ptr<Report> report = function(context);
  if (!report) return report;
  Diagnostic& error = report->getOutcome().error;
  for (const Field* field : job.fields) {
    if (error.field.empty() || field->member != error.field) continue;
    if (const std::string spelling = spellField(*field); !spelling.empty())
      error.message += std::format(" ({})", spelling);
  }
  return report;
}

}  // namespace tactus::detail::service
