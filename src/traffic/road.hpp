// A snapshot of traffic, with its cars indexed by lane and position.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "base/ids.hpp"
#include "base/interning.hpp"
#include "text/scanner.hpp"
#include "traffic/zone.hpp"

namespace tactus::detail::traffic {

enum class CarId : std::uint32_t {};

inline constexpr int kMaxLane = 500;

// It is empty if `high` is one less than `low`.
struct Lanes {
  int low;
  int high;

  [[nodiscard]] int getHeight() const { return high - low + 1; }
  bool operator==(const Lanes&) const = default;
};

struct View {
  Lanes lanes;
  Coord from;
  Coord to;
};

// A reservation or a claim.
struct Occupation {
  Coord from;
  Coord to;
  CarId car;
  int lane;
  bool isClaim;
};

class Road {
 public:
  // Each car has at least one occupation. Repeated ones of a kind on a lane must be equal.
  Road(View view, std::size_t cars, std::vector<Occupation> occupations);

  [[nodiscard]] const View& getView() const { return view_; }
  [[nodiscard]] std::size_t getCarCount() const { return starts_.size() - 1; }
  [[nodiscard]] std::span<const Occupation> getOccupations() const { return byCar_; }
  [[nodiscard]] std::span<const Occupation> getCarOccupations(CarId car) const {
    return getOccupations().subspan(starts_[base::toIndex(car)],
                                    starts_[base::toIndex(car) + 1] - starts_[base::toIndex(car)]);
  }

  // A maximal free or occupied interval of one lane in the view.
  struct LaneInterval {
    Coord from;
    Coord to;
    Coord maxEnd;  // the greatest `to` so far in its list
    const Occupation* occupation;
  };
  // Both return a superset of the entries that cover some interval of `zone`.
  [[nodiscard]] std::span<const LaneInterval> findNearbyGaps(int lane, const Zone& zone) const;
  [[nodiscard]] std::span<const LaneInterval> findNearbyOccupations(int lane,
                                                                    const Zone& zone) const;

 private:
  View view_;
  std::vector<Occupation> byCar_;
  std::vector<std::size_t> starts_;
  std::vector<std::vector<LaneInterval>> occupied_;  // by lane of the view
  std::vector<std::vector<LaneInterval>> gaps_;
};

struct Snapshot {
  base::NameTable<CarId> names;
  std::optional<CarId> ego;
  Road road;
};

// Throws `InputError`.
Snapshot parseSnapshot(std::string_view text, base::Budget& budget);
// The name of a car or a variable at the current position, or an empty view.
std::string_view peekName(const text::Scanner& in);

// One message for each car that violates one of MLSL's sanity conditions.
std::vector<std::string> listSanityViolations(const Snapshot& snapshot);

}  // namespace tactus::detail::traffic
