#include "bdd/cover.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <variant>

#include "bdd/manager.hpp"

namespace tactus::detail::bdd {
namespace {

constexpr std::size_t kInitialProductLimit = 4;

class SumOfProducts {
 public:
  // Returns nullopt if the cover has more than `maxProducts` products.
  static std::optional<Cover> compute(const Bdd& lower, const Bdd& upper, std::size_t maxProducts) {
    SumOfProducts sum(maxProducts);
    sum.addProducts(lower, upper);
    return sum.exceedsLimit() ? std::nullopt : std::optional(std::move(sum.cover_));
  }

 private:
  explicit SumOfProducts(std::size_t maxProducts) : maxProducts_(maxProducts) {}

  [[nodiscard]] bool exceedsLimit() const { return cover_.parts.size() > maxProducts_; }

  static std::pair<Bdd, Bdd> getCofactors(const Bdd& f, BddVariable variable) {
    return f.getTopVariable() == variable ? std::pair(f.getLow(), f.getHigh()) : std::pair(f, f);
  }

  // One call of Minato's recursion, which is too deep for the call stack.
  struct Frame {
    Bdd lower;
    Bdd upper;
    std::size_t finishedCallCount = 0;
    std::array<Bdd, 3> sums = {};  // of the products with the variable, its negation, and neither
  };

  // Adds products whose sum lies between the bounds.
  void addProducts(const Bdd& lower, const Bdd& upper) {
    std::vector<Frame> stack{{lower, upper}};
    while (!exceedsLimit()) {
      std::variant<Frame, Bdd> next = resumeFrame(stack.back());
      if (auto* call = std::get_if<Frame>(&next)) {
        stack.push_back(std::move(*call));
        continue;
      }
      stack.pop_back();
      if (stack.empty()) return;
      Frame& caller = stack.back();
      caller.sums.at(caller.finishedCallCount++) = std::get<Bdd>(std::move(next));
    }
  }

  // Returns the frame's next call, or else the sum of its products.
  std::variant<Frame, Bdd> resumeFrame(const Frame& frame) {
    const auto& [lower, upper, finishedCallCount, sums] = frame;
    if (lower.isFalse()) return lower;
    if (upper.isTrue()) {
      cover_.parts.push_back(prefix_);
      return upper;
    }
    Manager& manager = lower.getManager();
    const BddVariable variable =
        std::ranges::min(lower.getTopVariable(), upper.getTopVariable(), {},
                         [&](BddVariable top) { return manager.getLevel(top); });
    const auto [lower0, lower1] = getCofactors(lower, variable);
    const auto [upper0, upper1] = getCofactors(upper, variable);
    switch (finishedCallCount) {
      case 0: prefix_.push_back({variable, true}); return Frame{lower1 - upper0, upper1};
      case 1: prefix_.back().value = false; return Frame{lower0 - upper1, upper0};
      case 2:
        prefix_.pop_back();
        return Frame{(lower0 - sums[1]) | (lower1 - sums[0]), upper0 & upper1};
      default: return manager.makeLiteral(variable).ite(sums[0], sums[1]) | sums[2];
    }
  }

  std::size_t maxProducts_;
  std::vector<BddLiteral> prefix_;
  Cover cover_;
};

std::optional<Cover> tryConvertToCube(const Bdd& function) {
  std::vector<BddLiteral> literals;
  for (Bdd rest = function; !rest.isTrue();) {
    const Bdd low = rest.getLow();
    const Bdd high = rest.getHigh();
    if (!low.isFalse() && !high.isFalse()) return std::nullopt;
    literals.push_back({rest.getTopVariable(), low.isFalse()});
    rest = low.isFalse() ? high : low;
  }
  return Cover{.parts = {std::move(literals)}};
}

}  // namespace

std::optional<Cover> tryComputeDnf(const Bdd& lower, const Bdd& upper, std::size_t maxProducts) {
  return SumOfProducts::compute(lower, upper, maxProducts);
}

Cover computeCover(const Bdd& lower, const Bdd& upper) {
  if (lower.isFalse()) return {};
  if (std::optional<Cover> cube = tryConvertToCube(upper); cube && lower == upper)
    return std::move(*cube);
  for (std::size_t maxProducts = kInitialProductLimit;; maxProducts *= 2) {
    if (std::optional<Cover> sum = SumOfProducts::compute(lower, upper, maxProducts))
      return std::move(*sum);
    if (std::optional<Cover> negated = SumOfProducts::compute(~upper, ~lower, maxProducts)) {
      negated->isConjunctive = true;
      for (auto& clause : negated->parts) {
        for (BddLiteral& literal : clause) literal.value = !literal.value;
      }
      return std::move(*negated);
    }
  }
}

}  // namespace tactus::detail::bdd
