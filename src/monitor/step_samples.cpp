#include "monitor/step_samples.hpp"

#include <format>
#include <utility>

#include "monitor/number_parser.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::monitor {

void StepSamples::addLargeSample(Sample sample) {
  entries_.emplace_back(static_cast<std::int64_t>(largeSamples_.size()), kLargeSample);
  largeSamples_.push_back(std::move(sample));
  largeByteCount_ += sizeof(Sample);
}

void StepSamples::addText(std::string_view text, std::size_t signalCount) {
  if (size() >= signalCount && entries_[size() - signalCount].exponent == kLargeSample) {
    const Entry previous = entries_[size() - signalCount];
    const auto* previousText =
        std::get_if<std::string>(&largeSamples_[static_cast<std::size_t>(previous.mantissa)]);
    if (previousText != nullptr && *previousText == text) return entries_.push_back(previous);
  }
  addLargeSample(std::string(text));
  largeByteCount_ += text.size();
}

Sample StepSamples::getSample(std::size_t index) const {
  const auto [mantissa, exponent] = entries_[index];
  if (exponent == kLargeSample) return largeSamples_[static_cast<std::size_t>(mantissa)];
  return logic::Decimal{mantissa, exponent};
}

std::string formatSample(const Sample& sample) {
  if (const auto* content = std::get_if<std::string>(&sample)) return text::quoteString(*content);
  const auto [mantissa, exponent] = std::get<logic::Decimal>(sample);
  const std::string sign = mantissa < 0 ? "-" : "";
  if (exponent == kInfinityExponent) return sign + "inf";
  std::string digits = std::format("{}", mantissa < 0 ? -mantissa : mantissa);
  if (exponent == 0) return sign + digits;
  if (exponent > 0 || exponent < -logic::kMaxDecimalDigits)
    return std::format("{}{}e{}", sign, digits, exponent);
  const auto fractionLength = static_cast<std::size_t>(-exponent);
  if (digits.size() <= fractionLength) digits.insert(0, fractionLength + 1 - digits.size(), '0');
  return sign + digits.insert(digits.size() - fractionLength, ".");
}

}  // namespace tactus::detail::monitor
