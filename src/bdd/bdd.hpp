// Reduced ordered binary decision diagrams (BDDs), as values. A `Manager` creates them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "bdd/edge.hpp"

namespace tactus::detail::bdd {

class Manager;

// Variables are numbered in order of creation, which is also their initial order in BDDs.
enum class BddVariable : std::uint32_t {};
// Equal functions have the same id, which is valid while a `Bdd` references the node.
using BddId = Edge;

struct BddLiteral {
  BddVariable variable;
  bool value;
};

// The group number of each of the first variables. Adjacent variables of one group move together.
using Grouping = std::vector<std::uint32_t>;

using BddValuation = std::vector<bool>;  // by variable

// A constant belongs to no manager. Any other BDD must be destroyed before its manager, and be
// combined only with BDDs of that manager. Operations throw `BudgetExhausted` or `std::bad_alloc`,
// and the manager stays usable.
class Bdd {
 public:
  Bdd() = default;
  explicit Bdd(bool constant) : edge_(constant ? Edge::True : Edge::False) {}
  Bdd(const Bdd& other) : Bdd(other.manager_, other.edge_) {}
  Bdd(Bdd&& other) noexcept : manager_(other.manager_), edge_(std::exchange(other.edge_, {})) {}
  Bdd& operator=(Bdd other) noexcept {
    std::swap(manager_, other.manager_);
    std::swap(edge_, other.edge_);
    return *this;
  }
  ~Bdd() {
    if (!isConstant()) release();
  }

  [[nodiscard]] BddId getId() const { return edge_; }
  [[nodiscard]] bool isFalse() const { return edge_ == Edge::False; }
  [[nodiscard]] bool isTrue() const { return edge_ == Edge::True; }
  [[nodiscard]] bool isConstant() const { return isTerminal(edge_); }
  bool operator==(const Bdd& other) const { return edge_ == other.edge_; }

  Bdd operator~() const { return {manager_, negate(edge_)}; }
  Bdd operator&(const Bdd& other) const;
  Bdd operator|(const Bdd& other) const;
  Bdd operator^(const Bdd& other) const;
  Bdd operator-(const Bdd& other) const;
  Bdd& operator&=(const Bdd& other) { return *this = *this & other; }
  Bdd& operator|=(const Bdd& other) { return *this = *this | other; }
  Bdd& operator-=(const Bdd& other) { return *this = *this - other; }
  [[nodiscard]] Bdd ite(const Bdd& ifTrue, const Bdd& ifFalse) const;
  // Both build no nodes, and stop at the first valuation that decides the answer.
  [[nodiscard]] bool intersects(const Bdd& other) const;
  [[nodiscard]] bool implies(const Bdd& other) const { return !intersects(~other); }

  // `variables` is a positive cube, as from `Manager::makeVariableSet`.
  [[nodiscard]] Bdd exists(const Bdd& variables) const { return andExists(Bdd(true), variables); }
  [[nodiscard]] Bdd forAll(const Bdd& variables) const { return ~(~*this).exists(variables); }
  // `(*this & other).exists(variables)`, without building the conjunction.
  [[nodiscard]] Bdd andExists(const Bdd& other, const Bdd& variables) const;
  // A function that equals this one on `careSet`, and usually has fewer nodes.
  [[nodiscard]] Bdd restrict(const Bdd& careSet) const;
  // The cofactor with respect to the literals of `cube`.
  [[nodiscard]] Bdd cofactor(const Bdd& cube) const { return restrict(cube); }

  // These four require a non-constant BDD. Reordering may change the last three.
  [[nodiscard]] Manager& getManager() const { return *manager_; }
  [[nodiscard]] BddVariable getTopVariable() const;
  [[nodiscard]] Bdd getLow() const;
  [[nodiscard]] Bdd getHigh() const;

  // The sorted variables on which the function depends.
  [[nodiscard]] std::vector<BddVariable> computeSupport() const;
  // The terminal does not count.
  [[nodiscard]] std::size_t countNodes() const;
  [[nodiscard]] bool evaluate(const BddValuation& values) const;
  // Makes `values` satisfy this BDD, unless it is false. A variable is flipped only if its current
  // value leads to the false terminal.
  void repairValuation(BddValuation& values) const;

 private:
  friend class Manager;
  friend class BddSubstitution;

  Bdd(Manager* manager, Edge edge) : manager_(manager), edge_(edge) {
    if (!isConstant()) retain();
  }
  // `left` and `right` are the edges of this and `other`, or their complements.
  [[nodiscard]] Bdd conjoin(Edge left, const Bdd& other, Edge right, bool isNegated) const;
  void retain() const;
  void release() const;

  Manager* manager_ = nullptr;
  Edge edge_ = Edge::False;
};

using BddAssignments = std::vector<std::pair<BddVariable, Bdd>>;

// Simultaneous substitution of BDDs for variables. It must be destroyed before the manager.
class BddSubstitution {
 public:
  BddSubstitution(Manager& manager, BddAssignments assignments);

  Bdd operator()(const Bdd& function) const;

 private:
  friend class Operations;

  [[nodiscard]] Edge getValue(BddVariable variable) const;
  // The level after the last of an assigned variable.
  [[nodiscard]] Level getEndLevel() const;

  Manager* manager_;
  BddAssignments assignments_;
  std::uint32_t id_;
  std::size_t firstVariable_ = 0;
  std::vector<Edge> values_;  // by variable, from `firstVariable_` on
  // A cache, which holds while the manager has been reordered `reorderingCount_` times.
  mutable Level endLevel_ = 0;
  mutable std::size_t reorderingCount_ = ~std::size_t{0};
};

}  // namespace tactus::detail::bdd
