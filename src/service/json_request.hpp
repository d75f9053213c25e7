// Reads a request in JSON, as docs/page.md describes it.
#pragma once

#include <string_view>

#include "service/field.hpp"
#include "service/job_descriptor.hpp"

namespace tactus::detail::service {

struct JsonRequest {
  const JobDescriptor* job = nullptr;
  Arguments arguments;
  bool wantsView = false;
};

// Throws `InputError`.
JsonRequest parseJsonRequest(std::string_view text);

}  // namespace tactus::detail::service
