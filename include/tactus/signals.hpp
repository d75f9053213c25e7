// The values of numeric and text signals, which comparisons such as `speed > 120` refer to.
#pragma once

#include <string>
#include <vector>

namespace tactus {

struct SignalValue {
  std::string signal;
  // A decimal, a fraction such as 1/3, or a text in double quotes.
  std::string value;
};

using Valuation = std::vector<SignalValue>;

}  // namespace tactus
