// Calls the library repeatedly with the JSON request in a file. Prints the median duration of a
// call in seconds, and a prefix of its result.
#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <span>
#include <sstream>
#include <string>
#include <vector>

#include "tactus/answer.hpp"

int main(int argc, char** argv) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds kMeasurementDuration{300};
  constexpr std::size_t kResultPrefixLength = 40;

  const std::span arguments(argv, static_cast<std::size_t>(argc));
  const std::string request =
      (std::ostringstream() << std::ifstream(arguments.back()).rdbuf()).str();
  std::string result;
  std::vector<tactus::Seconds> durations;
  for (const auto end = Clock::now() + kMeasurementDuration; Clock::now() < end;) {
    const auto start = Clock::now();
    tactus::answer(request, {}, [&](const std::string& message) {
      result = message.substr(0, kResultPrefixLength);
    });
    durations.emplace_back(Clock::now() - start);
  }
  std::sort(durations.begin(), durations.end());
  std::cout << durations[durations.size() / 2].count() << ' ' << result << '\n';
}
