// The exact values of the signals at the steps of a block, for the evidence of a verdict.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "logic/decimal.hpp"

namespace tactus::detail::monitor {

using Sample = std::variant<logic::Decimal, std::string>;

// Each step adds one sample for each signal, in the same order.
class StepSamples {
 public:
  void addNumber(const logic::Decimal& number) {
    const auto mantissa = static_cast<std::int64_t>(number.mantissa);
    if (mantissa != number.mantissa) return addLargeSample(number);
    entries_.emplace_back(mantissa, number.exponent);
  }
  // A text that its signal had at the previous step is not stored again.
  void addText(std::string_view text, std::size_t signalCount);

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] std::size_t getByteCount() const {
    return entries_.size() * sizeof(Entry) + largeByteCount_;
  }
  [[nodiscard]] Sample getSample(std::size_t index) const;

 private:
  // With this exponent, the mantissa is an index into `largeSamples_`.
  static constexpr int kLargeSample = std::numeric_limits<int>::max();

  struct Entry {
    std::int64_t mantissa;
    int exponent;

    Entry(std::int64_t digits, int power) : mantissa(digits), exponent(power) {}
  };

  void addLargeSample(Sample sample);

  std::vector<Entry> entries_;
  std::vector<Sample> largeSamples_;
  std::size_t largeByteCount_ = 0;
};

// A number, or a text in double quotes.
std::string formatSample(const Sample& sample);

}  // namespace tactus::detail::monitor
