// Reads and writes the AIGER format, version 1.9 (Biere, Heljanko and Wieringa, "AIGER 1.9 and
// beyond"), in ASCII and binary.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "aig/circuit.hpp"
#include "base/budget.hpp"

namespace tactus::detail::aig {

// Bounds each number of the header.
inline constexpr std::size_t kMaxAigerVariables = 100'000'000;
// The binary format declares inputs without listing them, so the file size does not bound them.
inline constexpr std::size_t kMaxAigerInputs = 1'000'000;

enum class AigerFormat : std::uint8_t { Ascii, Binary };

// Whether `text` starts with the header of either format.
bool hasAigerHeader(std::string_view text);

// Throws `InputError`.
Circuit readAiger(std::string_view text, base::Budget& budget);

// Omits unused gates. A circuit without properties, whose latches reset to zero, is also valid in
// version 1.0.
std::string writeAiger(const Circuit& circuit, AigerFormat format);

}  // namespace tactus::detail::aig
