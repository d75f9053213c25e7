// A direct, slow implementation of the definitions of MLSL, for differential tests.
#pragma once

#include <algorithm>
#include <cstddef>
#include <format>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "helpers/property.hpp"
#include "tactus/traffic.hpp"

namespace tactus::detail::test {

// With whole numbers in the data, a chop need only try a grid twice as fine as that of its ends.
inline constexpr int kTicksPerUnit = 16;

struct ReferenceOccupation {
  int lane;
  int from;
  int to;
  int car;
  bool isClaim;
};

struct ReferenceView {
  int low;
  int high;
  int from;
  int to;
  int grid;
  std::vector<int> cars;  // ego's and those of the variables
};

struct ReferenceFormula {
  std::string text;
  std::function<bool(const ReferenceView&)> holds;
};

// NOLINTBEGIN(misc-no-recursion): `size` bounds the depth

// Generates a random road, and random formulas with an evaluator that follows the definitions.
class RandomRoad {
 public:
  RandomRoad()
      : cars_(static_cast<int>(1 + generateBelow(4))),
        view_{0,
              static_cast<int>(generateBelow(4)) - 1,
              0,
              kTicksPerUnit * static_cast<int>(generateBelow(6)),
              kTicksPerUnit,
              {0}} {
    model_ = std::format("ext=[0,{}] lanes=[0,{}] ego=A", view_.to / kTicksPerUnit, view_.high);
    for (int car = 0; car < cars_; ++car) {
      const int from = static_cast<int>(generateBelow(5)) - 1;
      const int length = static_cast<int>(generateBelow(4));
      for (std::size_t count = 1 + generateBelow(2); count > 0; --count) {
        const ReferenceOccupation entry{static_cast<int>(generateBelow(3)), from * kTicksPerUnit,
                                        (from + length) * kTicksPerUnit, car,
                                        count == 2 && generateBelow(2) == 0};
        entries_.push_back(entry);
        model_ += std::format(" {}{},{},{},{}{}", entry.isClaim ? '[' : '(', entry.lane, from,
                              length, "ABCD"[car], entry.isClaim ? ']' : ')');
      }
    }
  }

  [[nodiscard]] const std::string& getModel() const { return model_; }
  [[nodiscard]] const ReferenceView& getView() const { return view_; }

  // `chops` is the remaining nesting depth of chops.
  ReferenceFormula generateFormula(std::size_t size, std::size_t variables, int chops) {
    if (size == 0) return generateAtom(variables);
    const std::size_t kind = generateBelow(11);
    if (kind < 3)
      return makeQuantifier(kind == 0, generateFormula(size - 1, variables + 1, chops),
                            variables + 1);
    if (kind == 3) {
      const ReferenceFormula f = generateFormula(size - 1, variables, chops);
      return {"!" + f.text, [=](const ReferenceView& s) { return !f.holds(s); }};
    }
    if (kind < 6 && chops >= 2) {
      const ReferenceFormula f = generateFormula(size - 1, variables, chops - 2);
      const ReferenceFormula any{"true", [](const ReferenceView&) { return true; }};
      return {"<@ " + f.text + " @>",
              makeChop(any, makeChop(makeVerticalChop(any, makeVerticalChop(f, any)), any)).holds};
    }
    const bool isChop = kind < 8 && chops > 0;
    const std::size_t leftSize = generateBelow(size);
    const ReferenceFormula f = generateFormula(leftSize, variables, chops - (isChop ? 1 : 0));
    const ReferenceFormula g =
        generateFormula(size - 1 - leftSize, variables, chops - (isChop ? 1 : 0));
    if (isChop) return makeChop(f, g);
    if (kind == 8) return makeVerticalChop(f, g);
    const auto [symbol, table] = generateElement<std::pair<std::string, unsigned>>(
        {{"&", 8}, {"&", 8}, {"|", 14}, {"-->", 11}, {"<->", 9}});
    return {"(" + f.text + " " + symbol + " " + g.text + ")",
            [=, truths = table](const ReferenceView& s) {
              return ((truths >> ((f.holds(s) ? 2U : 0U) + (g.holds(s) ? 1U : 0U))) & 1U) != 0;
            }};
  }

 private:
  static ReferenceFormula makeChop(const ReferenceFormula& f, const ReferenceFormula& g) {
    return {"(" + f.text + " ; " + g.text + ")", [=](const ReferenceView& s) {
              for (int m = s.from; m <= s.to; m += s.grid / 2) {
                if (f.holds({s.low, s.high, s.from, m, s.grid / 2, s.cars}) &&
                    g.holds({s.low, s.high, m, s.to, s.grid / 2, s.cars}))
                  return true;
              }
              return false;
            }};
  }

  static ReferenceFormula makeVerticalChop(const ReferenceFormula& f, const ReferenceFormula& g) {
    return {"(" + f.text + " / " + g.text + ")", [=](const ReferenceView& s) {
              for (int m = s.low - 1; m <= s.high; ++m) {
                if (f.holds({m + 1, s.high, s.from, s.to, s.grid, s.cars}) &&
                    g.holds({s.low, m, s.from, s.to, s.grid, s.cars}))
                  return true;
              }
              return false;
            }};
  }

  [[nodiscard]] ReferenceFormula makeQuantifier(bool isUniversal, const ReferenceFormula& f,
                                                std::size_t variable) const {
    return {std::format("{} v{} in cars. {}", isUniversal ? "forall" : "exists", variable, f.text),
            [=, cars = cars_](ReferenceView s) {
              for (s.cars.push_back(0); s.cars.back() < cars; ++s.cars.back()) {
                if (f.holds(s) != isUniversal) return !isUniversal;
              }
              return isUniversal;
            }};
  }

  static ReferenceFormula generateComparison(bool comparesLength) {
    const int constant = static_cast<int>(generateBelow(3));
    const std::string relation = generateElement({"<", "<=", "=", ">=", ">"});
    return {std::format("{} {} {}", comparesLength ? "length" : "height", relation, constant),
            [=](const ReferenceView& s) {
              const int excess = comparesLength ? s.to - s.from - constant * kTicksPerUnit
                                                : s.high - s.low + 1 - constant;
              return excess == 0 ? relation.back() == '=' : relation[0] == (excess < 0 ? '<' : '>');
            }};
  }

  [[nodiscard]] ReferenceFormula generateAtom(std::size_t variables) const {
    const std::size_t kind = generateBelow(9);
    const std::size_t first = variables - generateBelow(variables + 1) * generateBelow(2);
    const std::size_t second = generateBelow(variables + 1);
    const auto getName = [](std::size_t v) { return v == 0 ? "ego" : std::format("v{}", v); };
    if (kind < 2) return generateComparison(kind == 0);
    if (kind == 2)
      return {getName(first) + " = " + getName(second),
              [=](const ReferenceView& s) { return s.cars[first] == s.cars[second]; }};
    const bool isFree = kind < 5;
    return {isFree ? "free" : std::format("{}({})", kind == 5 ? "cl" : "re", getName(first)),
            [=, entries = entries_](const ReferenceView& s) {
              const auto isDecisive = [&](const ReferenceOccupation& e) {
                if (e.lane != s.low) return false;
                return isFree ? e.from < s.to && s.from < e.to
                              : e.car == s.cars[first] && e.isClaim == (kind == 5) &&
                                    e.from <= s.from && s.to <= e.to;
              };
              return s.low == s.high && s.from < s.to &&
                     std::ranges::any_of(entries, isDecisive) != isFree;
            }};
  }

  int cars_;
  ReferenceView view_;
  std::vector<ReferenceOccupation> entries_;
  std::string model_;
};

// NOLINTEND(misc-no-recursion)

inline bool isSatisfiedOn(const std::string& formula, const std::string& model) {
  const TrafficResult result = tactus::traffic({formula, model});
  require(isAnswered(result), result.error.message + " in " + formula);
  return result.verdict == Verdict::Holds;
}

inline constexpr const char* kTwoCars =
    "ext=[0,10] lanes=[0,2] ego=A (1,3.3,0.3,A) (1,3.6,1,B) [0,3.6,1,B]";

}  // namespace tactus::detail::test
