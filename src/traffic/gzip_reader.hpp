// Streams a file through zlib, which recognises gzip data. `gzread` cannot serve, because it blocks
// on a pipe with no regard for the timeout.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/budget.hpp"

namespace tactus::detail::traffic {

// Calls `onChunk` with the uncompressed content, at most 64 KiB at a time, and checks the budget
// between calls. Throws `InputError`.
void readUncompressed(const std::string& path, base::Budget& budget,
                      const std::function<void(std::string_view)>& onChunk);

}  // namespace tactus::detail::traffic
