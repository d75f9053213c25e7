#include "cli/job_command.hpp"

#include <algorithm>
#include <format>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "cli/batch.hpp"
#include "cli/check_dialogue.hpp"
#include "cli/console.hpp"
#include "cli/job_arguments.hpp"
#include "cli/job_options.hpp"
#include "cli/monitor_prompt.hpp"
#include "cli/sat_prompt.hpp"
#include "io/files.hpp"
#include "render/result_json.hpp"
#include "render/tuning_text.hpp"
#include "service/common_fields.hpp"
#include "service/jobs/jobs.hpp"
#include "tactus/options.hpp"
#include "text/json_writer.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::cli {
namespace {

// Writes the output files. Returns the content of one that goes to standard output.
std::optional<std::string> writeOutputFiles(const service::JobDescriptor& job,
                                            const service::Arguments& arguments,
                                            service::Report& report) {
  std::optional<std::string> standardOutput;
  for (const service::Field* field : job.fields) {
    if (field->type != service::FieldType::OutputFile || !arguments.has(*field)) continue;
    const std::string path = arguments.getText(*field);
    std::optional<std::string> content = report.renderFile(*field);
    if (path == "-") {
      standardOutput = std::move(content);
    } else if (content) {
      io::writeFile(path, *content);
    } else {
      printNote(path + " was not written");
    }
  }
  if (standardOutput && standardOutput->ends_with('\n')) standardOutput->pop_back();
  return standardOutput;
}

ExitStatus printReport(const service::JobDescriptor& job, const service::JobContext& context,
                       service::Report& report, text::JsonWriter& json) {
  const Outcome& outcome = report.getOutcome();
  if (outcome.verdict == Verdict::Error) {
    const std::string inputFile = context.arguments.getPath(*report.errorInput).value_or("");
    reportError(outcome.error, report.errorFile.empty() ? inputFile : report.errorFile, false);
    if (!report.errorDetails.empty()) std::cerr << report.errorDetails + "\n";
    if (context.isJson) printLine(report.finishJson(json, std::nullopt));
    return ExitStatus::BadInput;
  }
  if (const auto content = writeOutputFiles(job, context.arguments, report)) {
    printLine(*content);
  } else {
    printLine(context.isJson ? report.finishJson(json, std::nullopt) : report.formatOutput());
  }
  for (const std::string& note : report.notes) printNote(note);
  if (outcome.reason == StopReason::InternalError) printNote(outcome.error.message);
  return getExitStatus(report.lacksOutputFile ? Verdict::Unknown : outcome.verdict);
}

// Ends the process if `function` returns a report, without freeing that.
void runAndExitOnReport(const service::JobDescriptor& job, service::JobFunction function,
                        service::JobContext& context) {
  text::JsonWriter json;
  json.beginObject();
  context.showProgress = showProgress;
  context.printPart = printPart;
  if (context.isJson) context.json = &json;
  if (const auto report = service::invokeJob(job, function, context, spellOption))
    exitNow(printReport(job, context, *report, json));
  context.showProgress = nullptr;
  context.printPart = nullptr;
  context.json = nullptr;
}

Reply answerBatchLine(const service::JobDescriptor& job, service::JobContext& context,
                      io::LineReader::Line line) {
  const service::Field& input = *job.batchInput;
  const bool isPath = input.option.empty();
  context.arguments.set(
      input,
      isPath ? service::InputValue{std::nullopt, std::string(text::stripByteOrderMark(line.text))}
             : service::InputValue{std::move(line.text), std::nullopt});
  const std::shared_ptr<service::Report> report =
      service::invokeJob(job, job.run, context, spellOption);
  Outcome& outcome = report->getOutcome();
  if (!isPath) {
    if (report->errorInput != &input) {
      outcome.error = {.message = std::format("line {} of the {}: {}", outcome.error.line,
                                              report->errorInput->member, outcome.error.message),
                       .excerpt = {}};
    }
    outcome.error.line = line.number;
  }
  for (const std::string& note : report->listLineNotes()) {
    if (!context.isJson) printNote("line " + std::to_string(line.number) + ": " + note);
  }
  text::JsonWriter json;
  json.beginObject();
  return {outcome.verdict,
          context.isJson ? report->finishJson(json, line.number) : report->formatLine(), report,
          context.model && isIspl(*context.model)};
}

ExitStatus runPrompt(const service::JobDescriptor& job, service::JobContext& context) {
  const service::Field& firstInput = *job.fields.front();
  const std::string file = context.arguments.getPath(firstInput).value_or("");
  if (job.name == "sat") return runSatPrompt(service::makeSatRequest(context));
  if (job.name == "monitor") return runMonitorPrompt(service::makeMonitorRequest(context), file);
  if (!file.empty()) runAndExitOnReport(job, job.prepareBatch, context);
  context.showProgress = showProgress;
  return file.empty() ? runCheckDialogue(service::makeModelOptions(context),
                                         service::makeCheckRequest(context))
                      : runCheckPrompt(*context.model, file, service::makeCheckRequest(context));
}

ExitStatus runJobCommand(const JobArgumentParser& parser, JobOptions options) {
  auto [job, arguments] = parser.parse();
  options.json = arguments.has(service::kJsonField);
  service::JobContext context{
      .arguments = std::move(arguments), .limits = options.makeLimits(), .isJson = options.json};
  if (context.arguments.has(service::kInteractiveField)) return runPrompt(*job, context);
  if (!context.arguments.has(service::kBatchField)) runAndExitOnReport(*job, job->run, context);
  // An invalid syntax name, tuning option or thread count must not be left to the workers.
  service::getSyntax(context.arguments);
  std::ignore = context.makeLimits("");
  if (job->prepareBatch != nullptr) runAndExitOnReport(*job, job->prepareBatch, context);
  return runBatch(
      context.arguments.getText(service::kBatchField), options,
      [&](io::LineReader::Line line) { return answerBatchLine(*job, context, std::move(line)); });
}

ExitStatus printTuningOptions(bool isJson) {
  printLine(isJson ? render::formatOptionsJson(listOptions())
                   : render::formatOptionTable(listOptions()));
  return ExitStatus::Yes;
}

}  // namespace

void addJobCommand(CLI::App& app, const service::JobDescriptor& job) {
  CLI::App& command = *app.add_subcommand(std::string(job.command), std::string(job.summary));
  const auto parser = std::make_shared<JobArgumentParser>(command);
  const auto options = std::make_shared<JobOptions>();
  addWorkerCountOption(command, *options)->needs(command.get_option("--batch"));
  addLimitOptions(command, *options);
  const CLI::Option* listsOptions = nullptr;
  if (std::ranges::contains(job.fields, &service::kTuningField))
    listsOptions = command.add_flag("--list-options")->description("List the tuning options");
  command.footer(std::format("Exit status: {}, 2 bad input, 3 unknown.", job.exitStatusHelp));
  command.callback([parser, options, listsOptions, &command] {
    exitNow(listsOptions != nullptr && listsOptions->count() > 0
                ? printTuningOptions(command.count("--json") > 0)
                : runJobCommand(*parser, *options));
  });
}

}  // namespace tactus::detail::cli
