#include "render/signal_values.hpp"

#include "text/utf8.hpp"

namespace tactus::detail::render {

std::string formatValuation(const Valuation& valuation) {
  std::string text;
  for (const auto& [signal, value] : valuation)
    text.append(text.empty() ? "" : ", ").append(signal).append(" = ").append(value);
  return text::makePrintable(text);
}

void writeSignalValues(text::JsonWriter& json, std::span<const Valuation> valuations) {
  json.writeObjects(valuations, [&](const Valuation& valuation) {
    for (const auto& [signal, value] : valuation) json.writeMember(signal, value);
  });
}

}  // namespace tactus::detail::render
