// Keyword arguments as the fields of a job. A keyword is the field's member in a JSON request.
#pragma once

#include <pybind11/pybind11.h>

#include <memory>
#include <string>
#include <string_view>

#include "service/job_descriptor.hpp"
#include "tactus/model.hpp"
#include "tactus/monitor.hpp"

namespace tactus::detail::python {

struct ModelHandle {
  std::shared_ptr<const Model> model;
};

const service::JobDescriptor& findJob(std::string_view name);

// Besides the job's fields, `keywords` may have `timeout` and `memory`. None and a false flag are
// absent. Throws `pybind11::type_error` or `InputError`.
service::JobContext makeJobContext(const service::JobDescriptor& job,
                                   const pybind11::dict& keywords);

StepValues convertStepValues(const pybind11::dict& values);

std::string spellKeyword(const service::Field& field);

}  // namespace tactus::detail::python
