// The one declaration of a job. The command line, JSON requests and Python derive from it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "render/html.hpp"
#include "service/field.hpp"
#include "service/report.hpp"
#include "tactus/limits.hpp"
#include "tactus/model.hpp"
#include "text/json_writer.hpp"

namespace tactus::detail::service {

// What a front end gives to a job. A callback that it has no use for is empty.
struct JobContext {
  // `limits` with the tuning options and threads of `arguments`, reporting progress as a number of
  // `unit`s.
  [[nodiscard]] Limits makeLimits(std::string_view unit) const;

  Arguments arguments;
  Limits limits = {};
  bool isJsonRequest = false;  // rather than a command line
  bool isJson = false;         // the form of the output
  bool wantsView = false;
  bool wantsPicture = false;  // which may be asked of the report later
  std::function<void(const std::string&)> showProgress = {};
  std::string progressPrefix = {};
  // Receives a view that the final one will replace.
  std::function<void(const render::Html&)> showPreview = {};
  // Receives output that precedes the report's.
  std::function<void(std::string_view)> printPart = {};
  text::JsonWriter* json = nullptr;         // inside the result's object, if `printPart` takes JSON
  std::shared_ptr<const Model> model = {};  // kept between the lines of a batch
};

// Throws `InputError` only for invalid arguments and unreadable files.
using JobFunction = std::unique_ptr<Report> (*)(JobContext&);

// For a report whose constructor runs the job. The context must outlive the report.
template <class JobReport>
std::unique_ptr<Report> makeReport(JobContext& context) {
  return std::make_unique<JobReport>(context);
}

struct JobDescriptor {
  std::string_view name;    // in a JSON request, and in Python
  bool needsFiles = false;  // so that a JSON request cannot ask for it
  std::string_view command;
  // For a job that shares its command with an earlier one: the field that selects it.
  const Field* selector = nullptr;
  std::string_view summary = {};
  std::string_view exitStatusHelp = {};
  // Positional arguments go, in this order, to the inputs that no option has given.
  std::vector<const Field*> fields;
  std::vector<std::vector<const Field*>> exclusiveGroups = {};
  // Options that use standard output, so that an output file cannot be "-".
  std::vector<const Field*> outputFormats = {};
  // The command line must give a field of each group, or `usage` is the error.
  std::vector<std::vector<const Field*>> requiredGroups;
  std::string_view usage;
  const Field* batchInput = nullptr;  // which each line of a batch gives
  JobFunction run;
  // Reads the inputs that all lines of a batch share. Returns a report only on failure.
  JobFunction prepareBatch = nullptr;
};

std::span<const JobDescriptor> listJobs();

// The message for two fields that exclude each other, or for one that lacks its required field.
std::optional<std::string> findFieldConflict(const JobDescriptor& job, const Arguments& arguments,
                                             std::string (*getName)(const Field&));

// The first required group of which no field is given, or an empty one.
std::span<const Field* const> findMissingGroup(const JobDescriptor& job,
                                               const Arguments& arguments);

// Runs `function`, and completes an error that refers to a field. `spellField` gives the front
// end's spelling of that field, or "" if it has none.
std::unique_ptr<Report> invokeJob(const JobDescriptor& job, JobFunction function,
                                  JobContext& context, std::string (*spellField)(const Field&));

}  // namespace tactus::detail::service
