// The module `tactus._core`, which tactus/_core.pyi describes. Results cross as the JSON of
// `--json`.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <ranges>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "api/guarded.hpp"
#include "arguments.hpp"
#include "interruption.hpp"
#include "render/monitor_text.hpp"
#include "service/jobs/jobs.hpp"
#include "tactus/json.hpp"

namespace tactus::detail::python {
namespace {

namespace py = pybind11;

// Input that is not UTF-8 can reach a message.
py::str decodeText(std::string_view text) {
  return py::reinterpret_steal<py::str>(
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

void setInputError(const Diagnostic& error, std::string_view keyword = {},
                   std::string_view path = {}, const std::string& details = {}) {
  const py::object type = py::module_::import("tactus._errors").attr("InputError");
  const std::string text =
      render::formatDiagnostic(error, path) + (details.empty() ? "" : "\n" + details);
  const py::object exception = type(decodeText(text), decodeText(error.message), error.line,
                                    error.column, keyword, decodeText(path));
  PyErr_SetObject(type.ptr(), exception.ptr());
}

// A job that has run. Its report refers to its context, and renders on demand.
class Job {
 public:
  Job(std::string_view name, const py::dict& keywords)
      : Job(findJob(name), findJob(name).run, keywords) {}

  Job(const service::JobDescriptor& job, service::JobFunction function, const py::dict& keywords)
      : context_(makeJobContext(job, keywords)) {
    runWithoutGil([&] { run(job, function); });
    const Outcome& outcome = report_->getOutcome();
    if (outcome.verdict != Verdict::Error) return;
    const service::Field* input = report_->errorInput;
    const std::string path = context_.arguments.getPath(*input).value_or("");
    // Where `errorFile` is no file, it is the option of an input that has none.
    const bool isOtherFile = !report_->errorFile.empty() && report_->errorFile != input->option;
    setInputError(outcome.error, outcome.error.line > 0 && !isOtherFile ? input->member : "",
                  isOtherFile ? report_->errorFile : path, report_->errorDetails);
    throw py::error_already_set();
  }

  py::bytes takeJson() { return std::exchange(json_, {}); }
  py::str formatText() { return decodeText(report_->formatOutput()); }
  [[nodiscard]] ModelHandle getModel() const { return {context_.model}; }

  std::optional<std::string> renderPicture(std::string_view part, render::PictureFormat format) {
    std::optional<std::string> picture;
    runWithoutGil([&] {
      base::Budget budget(context_.limits);
      picture = report_->renderPicture(part, format, budget);
    });
    return picture;
  }

 private:
  void run(const service::JobDescriptor& job, service::JobFunction function) {
    text::JsonWriter json;
    json.beginObject();
    context_.json = &json;
    context_.printPart = [this](std::string_view part) { json_ += part; };
    const Outcome outcome = api::runGuarded([&] {
      report_ = service::invokeJob(job, function, context_, spellKeyword);
      return Verdict::Done;
    });
    context_.json = nullptr;
    if (!report_)
      report_ = std::make_unique<service::BasicReport<Outcome>>(outcome, *job.fields.front());
    json_ += report_->finishJson(json, std::nullopt);
  }

  service::JobContext context_;
  std::unique_ptr<service::Report> report_;
  std::string json_;
};

ModelHandle readModel(const py::dict& keywords) {
  const service::JobDescriptor& check = findJob("check");
  Job job(check, check.prepareBatch, keywords);
  if (!job.getModel().model) throw std::runtime_error("no model: " + std::string(job.formatText()));
  return job.getModel();
}

class StepMonitor {
 public:
  explicit StepMonitor(const py::dict& keywords) {
    service::JobContext context = makeJobContext(findJob("monitor"), keywords);
    runWithoutGil([&] { monitor_ = std::make_unique<Monitor>(makeMonitorRequest(context)); });
    throwIfError(callLocked(&Monitor::getResult));
  }

  std::string_view addStep(const py::dict& values) {
    return advance([step = convertStepValues(values)](Monitor& m) { return m.addStep(step); });
  }
  std::string_view finishTrace() { return advance(&Monitor::finishTrace); }

  // As JSON and as text.
  py::tuple getResult() {
    const MonitorResult result = callLocked(&Monitor::getResult);
    throwIfError(result);
    return py::make_tuple(py::bytes(toJson(result)),
                          decodeText(isAnswered(result) ? render::formatMonitorResult(result)
                                                        : render::formatVerdict(result)));
  }

 private:
  static void throwIfError(const MonitorResult& result) {
    if (result.verdict != Verdict::Error) return;
    setInputError(result.error, result.isErrorInTrace ? "values" : "specification");
    throw py::error_already_set();
  }

  template <class Function>
  std::invoke_result_t<Function, Monitor&> callLocked(const Function& function) {
    std::invoke_result_t<Function, Monitor&> result{};
    runWithoutGil([&] {
      const std::scoped_lock lock(mutex_);
      result = std::invoke(function, *monitor_);
    });
    return result;
  }

  template <class Function>
  std::string_view advance(const Function& function) {
    const Verdict verdict = callLocked(function);
    if (verdict == Verdict::Error) throwIfError(callLocked(&Monitor::getResult));
    return render::getVerdictKey(verdict);
  }

  std::mutex mutex_;
  std::unique_ptr<Monitor> monitor_;
};

std::vector<std::string_view> listKeywords(std::string_view jobName) {
  std::vector<std::string_view> keywords;
  for (const service::Field* field : findJob(jobName).fields) {
    if (!field->member.empty()) keywords.push_back(field->member);
  }
  return keywords;
}

std::vector<std::string_view> listJobNames() {
  return service::listJobs() | std::views::transform(&service::JobDescriptor::name) |
         std::ranges::to<std::vector>();
}

void translateException(std::exception_ptr exception) {
  try {
    std::rethrow_exception(std::move(exception));
  } catch (const text::InputError& error) {
    setInputError(error.getDiagnostic());
  }
}

void defineModule(py::module_& module) {
  module.attr("VERSION") = TACTUS_VERSION;
  py::register_local_exception_translator(translateException);
  py::enum_<render::PictureFormat>(module, "PictureFormat")
      .value("DOT", render::PictureFormat::Dot)
      .value("SVG", render::PictureFormat::Svg)
      .value("TIKZ", render::PictureFormat::Tikz);
  py::class_<ModelHandle>(module, "ModelHandle")
      .def("is_symbolic", [](const ModelHandle& handle) { return isIspl(*handle.model); })
      .def("format_json", [](const ModelHandle& handle) { return modelToJson(*handle.model); });
  py::class_<Job>(module, "Job")
      .def(py::init<std::string_view, const py::dict&>())
      .def("take_json", &Job::takeJson)
      .def("format_text", &Job::formatText)
      .def("render_picture", &Job::renderPicture);
  py::class_<StepMonitor>(module, "StepMonitor")
      .def(py::init<const py::dict&>())
      .def("add_step", &StepMonitor::addStep)
      .def("finish_trace", &StepMonitor::finishTrace)
      .def("get_result", &StepMonitor::getResult);
  module.def("read_model", readModel);
  module.def("list_jobs", listJobNames);
  module.def("list_keywords", listKeywords);
}

}  // namespace
}  // namespace tactus::detail::python

PYBIND11_MODULE(_core, module) {
  tactus::detail::python::defineModule(module);
}
