// The values of signals, as text and as JSON.
#pragma once

#include <span>
#include <string>

#include "tactus/signals.hpp"
#include "text/json_writer.hpp"

namespace tactus::detail::render {

// As in `speed = 121, mode = "on"`.
std::string formatValuation(const Valuation& valuation);

// An array with an object for each valuation. Values are strings, since they are exact.
void writeSignalValues(text::JsonWriter& json, std::span<const Valuation> valuations);

}  // namespace tactus::detail::render
