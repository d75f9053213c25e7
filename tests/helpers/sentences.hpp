// Expectations about the translation of English sentences.
#pragma once

#include <gmock/gmock.h>

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tactus/english.hpp"

namespace tactus::detail::test {

inline std::vector<std::string> getNotes(const std::string& text) {
  return tactus::english({text}).notes;
}

// Each sentence marks the expected error location with `^`.
inline void expectRejected(std::string_view advice, std::initializer_list<std::string> sentences) {
  for (std::string sentence : sentences) {
    const std::size_t offset = sentence.find('^');
    sentence.erase(offset, 1);
    const EnglishResult result = tactus::english({sentence});
    EXPECT_EQ(result.verdict, Verdict::Error) << sentence << " gives " << result.ltl;
    EXPECT_EQ(result.error.column, offset + 1) << sentence << ": " << result.error.message;
    EXPECT_THAT(result.error.message, testing::HasSubstr(std::string(advice))) << sentence;
  }
}

inline void expectFormulas(std::initializer_list<std::pair<std::string, std::string>> cases) {
  for (const auto& [sentence, expectedLtl] : cases) {
    const EnglishResult result = tactus::english({sentence});
    EXPECT_EQ(result.ltl, expectedLtl) << sentence << ": " << result.error.message;
  }
}

}  // namespace tactus::detail::test
