// The time column of a log: numbers of seconds, or times in ISO 8601's extended format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "logic/decimal.hpp"
#include "logic/time_bounds.hpp"

namespace tactus::detail::monitor {

// Sums of this and a bound do not overflow.
inline constexpr std::int64_t kMaxLogDuration = 4 * logic::kMaxDuration;

// The first time sets the origin and the notation.
class Clock {
 public:
  // Numbers are multiples of `unit` nanoseconds.
  explicit Clock(std::int64_t unit);

  // Returns the nanoseconds since the first time. Throws `InputError`, without a location, if
  // `cell` is no time or precedes the previous one.
  std::int64_t readTime(std::string_view cell, char decimalPoint);
  [[nodiscard]] std::int64_t getLastTime() const { return lastTime_; }
  // The inverse of `readTime`.
  [[nodiscard]] std::string formatTime(std::int64_t time) const;

 private:
  enum class Notation : std::uint8_t { Number, TimeOfDay, LocalDateTime, ZonedDateTime };

  struct Timestamp {
    Notation notation;
    std::int64_t nanoseconds;     // in UTC, if there is a zone
    std::int64_t zoneOffset = 0;  // in minutes
  };

  static std::optional<Timestamp> parseIsoTime(std::string_view cell);
  [[nodiscard]] std::optional<Timestamp> parseTime(std::string_view cell, char decimalPoint) const;

  std::int64_t unit_;
  logic::Decimal scale_;  // `unit_` with the shortest mantissa
  std::optional<Timestamp> origin_;
  std::int64_t lastTime_ = 0;
};

}  // namespace tactus::detail::monitor
