// The page at / and its jobs at /answer, for this machine's browser alone.
#pragma once

#include "server/settings.hpp"

namespace tactus::detail::server {

// Prints the address, and serves until the process is ended. Throws if it cannot start.
void serve(const ServerSettings& settings);

}  // namespace tactus::detail::server
