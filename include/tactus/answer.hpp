// Any job as a request in JSON, for the page and the server. docs/page.md lists the members.
//
//     tactus::answer(R"({"job": "sat", "formula": "G p"})", {},
//                    [](const std::string& message) { std::cout << message << '\n'; });
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "tactus/limits.hpp"
#include "tactus/outcome.hpp"

namespace tactus {

inline constexpr std::size_t kMaxRequestBytes = std::size_t{64} << 20U;

// Each message is one JSON object on one line, and the last is the result. `send` must not throw.
// A request holds its inputs as text, and cannot name a file.
Verdict answer(std::string_view request, Limits limits,
               const std::function<void(const std::string&)>& send);

}  // namespace tactus
