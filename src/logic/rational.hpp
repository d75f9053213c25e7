// Rational numbers of any size. The library's header is slow to compile, so few files include this.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <optional>
#include <string>

#include "logic/decimal.hpp"

namespace tactus::detail::logic {

using BigInteger = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                                 boost::multiprecision::et_off>;
using Rational = boost::multiprecision::number<boost::multiprecision::cpp_rational_backend,
                                               boost::multiprecision::et_off>;

Rational convertToRational(const Decimal& number);
// Returns nullopt if `number` has no such form.
std::optional<Decimal> convertToDecimal(const Rational& number);
// The greatest integer that does not exceed `number`.
Rational roundDown(const Rational& number);
// As a decimal if it is one, and otherwise as in `1/3`.
std::string formatRational(const Rational& number);

}  // namespace tactus::detail::logic
