// Seeded property tests. Set TACTUS_SEED to try other cases.
#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <string>

namespace tactus::detail::test {

// Runs `property` on `caseCount` sequences of generated values. It fails by throwing, as `require`
// does, and RapidCheck then shrinks the values.
void checkProperty(int caseCount, const std::function<void()>& property);

// A number below `count`. Shrinking makes it smaller.
std::size_t generateBelow(std::size_t count);

template <class T>
T generateElement(std::initializer_list<T> options) {
  return *(options.begin() + generateBelow(options.size()));
}

void require(bool condition, const std::string& description);

}  // namespace tactus::detail::test
