// Exact arithmetic on bit vectors of BDDs. Results grow in width and never overflow.
#pragma once

#include <vector>

#include "bdd/manager.hpp"
#include "logic/rational.hpp"

namespace tactus::detail::models {

using logic::BigInteger;

struct SymbolicInteger {
  BigInteger offset;
  std::vector<bdd::Bdd> bits = {};  // unsigned addend to `offset`, least significant bit first

  SymbolicInteger operator-() const;
  SymbolicInteger operator+(const SymbolicInteger& other) const;
  SymbolicInteger operator-(const SymbolicInteger& other) const { return *this + -other; }
  SymbolicInteger operator*(const SymbolicInteger& other) const;

  [[nodiscard]] bdd::Bdd encodeEqual(const BigInteger& constant) const;
  [[nodiscard]] bdd::Bdd encodeLess(const BigInteger& constant) const;
};

// Counts the valuations of `variables` that satisfy `bdd`. They must include its support.
BigInteger countValuations(bdd::Manager& manager, const bdd::Bdd& bdd,
                           const std::vector<bdd::BddVariable>& variables);

}  // namespace tactus::detail::models
