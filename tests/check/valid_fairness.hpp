// Makes the checkers solve a path formula as an Emerson-Lei game.
#pragma once

#include <string>

namespace tactus::detail::test {

// An equivalent of `path` with many fairness conditions. The simplifier cannot see that the added
// conjuncts are valid.
inline std::string addValidFairness(const std::string& path) {
  return "((" + path +
         ") & (G F p -> G F(p & q) | G F(p & X ~q) | G F(p & ~q & X q)) & "
         "(G F(p xor q) -> G F(q & ~p) | G F(p & ~q)) & (G F X q -> G F(q & X p) | G F(q & X ~p)))";
}

}  // namespace tactus::detail::test
