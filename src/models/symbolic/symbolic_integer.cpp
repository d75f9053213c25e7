#include "models/symbolic/symbolic_integer.hpp"

#include <algorithm>

#include "base/ids.hpp"

#include "base/interning.hpp"

namespace tactus::detail::models {
namespace {

using Bits = std::vector<bdd::Bdd>;

BigInteger computePowerOfTwo(std::size_t exponent) {
  BigInteger power;
  return bit_set(power, static_cast<unsigned>(exponent));
}

// Ripple-carry addition of `other << shift` to `sum`, where `gate` holds.
void addShifted(Bits& sum, const Bits& other, std::size_t shift, const bdd::Bdd& gate) {
  bdd::Bdd carry;
  for (std::size_t i = 0; i < other.size() || !carry.isFalse(); ++i) {
    if (sum.size() <= shift + i) sum.resize(shift + i + 1);
    const bdd::Bdd added = i < other.size() ? other[i] & gate : bdd::Bdd();
    const bdd::Bdd halfSum = sum[shift + i] ^ added;
    sum[shift + i] = halfSum ^ carry;
    carry = halfSum.ite(carry, added);
  }
}

SymbolicInteger multiplyBits(const Bits& bits, const Bits& other) {
  SymbolicInteger product;
  for (std::size_t i = 0; i < bits.size(); ++i) {
    if (!bits[i].isFalse()) addShifted(product.bits, other, i, bits[i]);
  }
  return product;
}

SymbolicInteger multiplyBits(const BigInteger& constant, const Bits& other) {
  Bits bits;
  for (BigInteger rest = abs(constant); rest != 0; rest >>= 1) bits.emplace_back(bit_test(rest, 0));
  return constant < 0 ? -multiplyBits(bits, other) : multiplyBits(bits, other);
}

}  // namespace

SymbolicInteger SymbolicInteger::operator-() const {
  SymbolicInteger negative{1 - offset - computePowerOfTwo(bits.size())};
  for (const bdd::Bdd& bit : bits) negative.bits.push_back(~bit);
  return negative;
}

SymbolicInteger SymbolicInteger::operator+(const SymbolicInteger& other) const {
  SymbolicInteger sum{offset + other.offset, bits.empty() ? other.bits : bits};
  if (!bits.empty()) addShifted(sum.bits, other.bits, 0, bdd::Bdd(true));
  return sum;
}

SymbolicInteger SymbolicInteger::operator*(const SymbolicInteger& other) const {
  return SymbolicInteger{offset * other.offset} + multiplyBits(offset, other.bits) +
         multiplyBits(other.offset, bits) + multiplyBits(bits, other.bits);
}

bdd::Bdd SymbolicInteger::encodeEqual(const BigInteger& constant) const {
  const BigInteger expected = constant - offset;
  bdd::Bdd equal(expected >= 0 && expected < computePowerOfTwo(bits.size()));
  for (unsigned i = 0; i < bits.size() && !equal.isFalse(); ++i)
    equal = bit_test(expected, i) ? equal & bits[i] : equal - bits[i];
  return equal;
}

bdd::Bdd SymbolicInteger::encodeLess(const BigInteger& constant) const {
  const BigInteger bound = constant - offset;
  if (bound <= 0 || bound >= computePowerOfTwo(bits.size())) return bdd::Bdd(bound > 0);
  bdd::Bdd below;
  for (unsigned i = 0; i < bits.size(); ++i)
    below = bit_test(bound, i) ? bits[i].ite(below, bdd::Bdd(true)) : below - bits[i];
  return below;
}

BigInteger countValuations(bdd::Manager& manager, const bdd::Bdd& bdd,
                           const std::vector<bdd::BddVariable>& variables) {
  std::vector<bdd::Level> levels;
  levels.reserve(variables.size());
  for (const bdd::BddVariable variable : variables) levels.push_back(manager.getLevel(variable));
  std::ranges::sort(levels);
  // The satisfying valuations of the variables from each function's top variable on.
  base::HashMap<bdd::BddId, BigInteger> counts{{bdd::Bdd(false).getId(), 0},
                                               {bdd::Bdd(true).getId(), 1}};
  // NOLINTNEXTLINE(misc-no-recursion): one level for each variable
  const auto countFrom = [&](this const auto& self, std::size_t start,
                             const bdd::Bdd& function) -> BigInteger {
    manager.getBudget().poll();
    const auto level =
        function.isConstant()
            ? levels.end()
            : std::ranges::lower_bound(levels, manager.getLevel(function.getTopVariable()));
    const auto depth = static_cast<std::size_t>(level - levels.begin());
    auto entry = counts.find(function.getId());
    if (entry == counts.end()) {
      BigInteger count = self(depth + 1, function.getLow()) + self(depth + 1, function.getHigh());
      entry = counts.emplace(function.getId(), std::move(count)).first;
    }
    return depth == start ? entry->second : entry->second * computePowerOfTwo(depth - start);
  };
  return countFrom(0, bdd);
}

}  // namespace tactus::detail::models
