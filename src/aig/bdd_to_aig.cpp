#include "aig/bdd_to_aig.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "bdd/cover.hpp"
#include "bdd/manager.hpp"

namespace tactus::detail::aig {
namespace {

// A cover is tried only within these bounds.
constexpr std::size_t kMaxProducts = 512;
constexpr std::size_t kMaxProductsPerNode = 2;
constexpr std::uint64_t kCoverStepsPerNode = 500;

using Product = std::vector<Literal>;  // sorted

class BddConverter {
 public:
  BddConverter(std::span<const Literal> variableLiterals, Graph& graph)
      : variableLiterals_(variableLiterals), graph_(graph) {}

  Literal convertInterval(const FunctionInterval& interval) {
    const auto& [lower, upper] = interval;
    if (lower.isFalse()) return Literal::False;
    if (upper.isTrue()) return Literal::True;
    const bdd::Bdd function =
        std::ranges::min({lower, upper, lower.restrict(lower | ~upper)}, {}, &bdd::Bdd::countNodes);
    std::vector<Literal> candidates{buildMultiplexers(function)};
    const std::size_t nodeCount = function.countNodes();
    for (const bool isNegated : {false, true}) {
      std::optional<bdd::Cover> cover;
      lower.getManager().runWithStepLimit(kCoverStepsPerNode * nodeCount, [&] {
        cover = bdd::tryComputeDnf(isNegated ? ~upper : lower, isNegated ? ~lower : upper,
                                   std::min(kMaxProducts, kMaxProductsPerNode * nodeCount));
      });
      if (cover) candidates.push_back(complementIf(factorSum(listProducts(*cover)), isNegated));
    }
    const Literal best = std::ranges::min(candidates, {}, [&](Literal candidate) {
      return std::ranges::count_if(graph_.listGates({&candidate, 1}),
                                   [&](NodeId gate) { return !usedGates_.contains(gate); });
    });
    for (const NodeId gate : graph_.listGates({&best, 1})) usedGates_.insert(gate);
    return best;
  }

 private:
  Literal buildMultiplexers(const bdd::Bdd& root) {
    std::vector<bdd::Bdd> stack{root};
    roots_.push_back(root);
    while (!stack.empty()) {
      const bdd::Bdd node = stack.back();
      root.getManager().getBudget().poll();
      if (literals_.contains(node.getId())) {
        stack.pop_back();
        continue;
      }
      const auto high = literals_.find(node.getHigh().getId());
      const auto low = literals_.find(node.getLow().getId());
      if (high == literals_.end() || low == literals_.end()) {
        stack.push_back(high == literals_.end() ? node.getHigh() : node.getLow());
        continue;
      }
      const Literal literal = graph_.makeIte(
          variableLiterals_[base::toIndex(node.getTopVariable())], high->second, low->second);
      literals_.emplace(node.getId(), literal);
      literals_.emplace((~node).getId(), ~literal);
    }
    return literals_.at(root.getId());
  }

  [[nodiscard]] std::vector<Product> listProducts(const bdd::Cover& cover) const {
    std::vector<Product> products;
    for (const std::vector<bdd::BddLiteral>& part : cover.parts) {
      Product& product = products.emplace_back();
      for (const auto [variable, value] : part)
        product.push_back(complementIf(variableLiterals_[base::toIndex(variable)], !value));
      base::makeSet(product);
    }
    return products;
  }

  // Literal factoring: divides by the literals that occur most often.
  // NOLINTNEXTLINE(misc-no-recursion): each call has fewer products, and at most `kMaxProducts`
  Literal factorSum(std::vector<Product> products) {
    std::map<Literal, std::size_t> counts;
    for (const Product& product : products) {
      if (product.empty()) return Literal::True;
      for (const Literal literal : product) ++counts[literal];
    }
    Literal commonCube = Literal::True;
    std::pair<std::size_t, Literal> divisor{0, Literal::False};
    for (const auto [literal, count] : counts) {
      if (count == products.size()) {
        commonCube = graph_.makeAnd(commonCube, literal);
      } else {
        divisor = std::max(divisor, {count, literal});
      }
    }
    std::vector<Product> quotient;
    std::vector<Product> remainder;
    for (Product& product : products) {
      std::erase_if(product, [&](Literal literal) { return counts[literal] == products.size(); });
      if (product.empty()) return commonCube;
      (base::setContains(product, divisor.second) ? quotient : remainder)
          .push_back(std::move(product));
    }
    const Literal dividedPart = factorSum(std::move(quotient));
    return graph_.makeAnd(commonCube, graph_.makeOr(dividedPart, factorSum(std::move(remainder))));
  }

  std::span<const Literal> variableLiterals_;
  Graph& graph_;
  std::vector<bdd::Bdd> roots_;  // keep the keys of `literals_` valid
  base::HashMap<bdd::BddId, Literal> literals_{{bdd::BddId::False, Literal::False},
                                               {bdd::BddId::True, Literal::True}};
  base::HashSet<NodeId> usedGates_;
};

}  // namespace

std::vector<Literal> convertToAig(std::span<const FunctionInterval> functions,
                                  std::span<const Literal> variableLiterals, Graph& graph) {
  BddConverter converter(variableLiterals, graph);
  std::vector<Literal> literals;
  literals.reserve(functions.size());
  for (const FunctionInterval& function : functions)
    literals.push_back(converter.convertInterval(function));
  return literals;
}

}  // namespace tactus::detail::aig
