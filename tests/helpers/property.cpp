#include "helpers/property.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <cstdlib>

namespace tactus::detail::test {

void checkProperty(int caseCount, const std::function<void()>& property) {
  const char* seed = std::getenv("TACTUS_SEED");  // NOLINT(concurrency-mt-unsafe): one thread
  rc::detail::TestParams parameters;
  parameters.seed = seed == nullptr ? 1 : std::stoull(seed);
  parameters.maxSuccess = caseCount;
  rc::detail::TestListenerAdapter silentListener;
  const auto result = rc::detail::checkTestable([&] { property(); }, rc::detail::TestMetadata(),
                                                parameters, silentListener);
  if (result.is<rc::detail::SuccessResult>()) return;
  const auto* failure =
      result.is<rc::detail::FailureResult>() ? &result.get<rc::detail::FailureResult>() : nullptr;
  ADD_FAILURE() << (failure != nullptr ? failure->description : "the property could not be run");
}

std::size_t generateBelow(std::size_t count) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, count));
}

void require(bool condition, const std::string& description) {
  if (!condition) RC_FAIL(description);
}

}  // namespace tactus::detail::test
