// The syntax tree of multi-lane spatial logic (MLSL). The parser pushes negation through & and |,
// and rewrites `forall` to `exists`.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "traffic/road.hpp"

namespace tactus::detail::traffic {

// A de Bruijn level: the number of quantifiers around a variable as written, its own included. Ego
// has level 0.
using VariableLevel = std::size_t;

inline constexpr VariableLevel kEgo = 0;
inline constexpr std::size_t kMaxVariableLevels = 64;
inline constexpr int kUnboundedHeight = 4 * kMaxLane;

struct CarTerm {
  std::optional<CarId> named;
  VariableLevel variable = kEgo;  // if it is not named
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): members are grouped by meaning
struct Mlsl {
  // `VerticalChop` has the higher lanes first.
  enum class Kind : std::uint8_t {
    True,
    SameCar,
    Compare,
    Reserved,
    Claimed,
    Free,
    Not,
    And,
    Or,
    Iff,
    Chop,
    VerticalChop,
    Exists
  };
  enum class Sort : std::uint8_t { Cars, Lanes, Exts };
  enum class Relation : std::uint8_t { Less, AtMost, Equal, AtLeast, Greater };

  Kind kind = Kind::True;
  std::vector<Mlsl> operands = {};
  std::string_view text = {};  // as it was written
  std::vector<CarTerm> cars = {};

  // For a comparison with the sum of `constant` and `summands`.
  bool comparesLength = false;
  Relation relation = Relation::Equal;
  Coord constant = 0;
  std::vector<VariableLevel> summands = {};

  // For a quantifier. A variable over `exts` has its own axis.
  Sort sort = Sort::Cars;
  VariableLevel variable = 0;
  std::size_t axis = 0;
  std::string_view name = {};

  // `analyseMlsl` sets the remaining members.
  int minHeight = 0;
  int maxHeight = kUnboundedHeight;
  std::bitset<kMaxVariableLevels> freeVariables = {};
  std::bitset<kMaxVariableLevels> freeNumbers = {};  // those of them that are not cars
  bool mentionsClaims = false;
  // 1 + the level of the outermost variable whose car must be in the view, or 0 for a named car.
  std::size_t anchor = std::numeric_limits<std::size_t>::max();
  std::vector<std::size_t> order = {};  // of the operands: cheap and selective ones first
  bool isMemoized = false;              // expensive, and independent of the cars that are bound
};

// Names of cars are looked up in `snapshot`, if there is one. `text` must outlive the result.
// Throws `InputError`.
Mlsl parseMlsl(std::string_view text, const Snapshot* snapshot);

bool hasQuantifier(const Mlsl& formula);
void miniscopeMlsl(Mlsl& formula);
void analyseMlsl(Mlsl& formula);

}  // namespace tactus::detail::traffic
