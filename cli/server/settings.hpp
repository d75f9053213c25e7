// The settings that `tactus serve` passes to the server.
#pragma once

#include <cstddef>
#include <string>

#include "tactus/limits.hpp"

namespace tactus::detail::server {

struct ServerSettings {
  std::string commandPath;  // of `tactus`
  std::string pagePath;
  int port = 0;
  std::ptrdiff_t maxJobCount = 1;
  // Of each job.
  Seconds timeout{};
  std::size_t memoryBytes = 0;
};

}  // namespace tactus::detail::server
