#include <gtest/gtest.h>

#include "tactus/monitor.hpp"

namespace tactus::detail::test {
namespace {

TEST(TextTrace, AHeaderBelowATitleIsNoStep) {
  const auto getVerdict = [](const char* trace) {
    return tactus::monitor({.specification = {"F brake"}, .traceText = trace}).verdict;
  };
  EXPECT_EQ(getVerdict("Test drive\nRun 7\ntime,brake\n0.1,0\n"), Verdict::Error);
  EXPECT_EQ(getVerdict("idle\nhorn,brake\nidle\n"), Verdict::Holds);
}

}  // namespace
}  // namespace tactus::detail::test
