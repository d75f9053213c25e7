// One request, answered by a child process under the server's limits. A thread buffers the output,
// so the process ends and its slot is released however slowly the client reads.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>

#include "io/child_process.hpp"
#include "server/settings.hpp"

namespace tactus::detail::server {

// A JSON result with a verdict and one more member, for a request that no worker answers.
std::string formatResultLine(std::string_view verdict, std::string_view key,
                             std::string_view value);

// Destroying it kills the process.
class Job {
 public:
  // Its deleter releases one of the server's job slots.
  using Slot = std::shared_ptr<void>;

  Job(const ServerSettings& settings, std::string_view request, Slot slot);

  // Waits briefly for the next chunk, which may be empty. Returns nothing at the end of the output.
  std::optional<std::string> takeOutput();
  // Whether the client has had enough time to read the output.
  [[nodiscard]] bool hasExpired() const;

 private:
  void runReaderThread(const std::stop_token& stop);
  // Returns the result line that the process failed to write, if any.
  std::string bufferOutput(io::ChildProcess& process, const std::stop_token& stop);
  void appendOutput(std::string_view lines, bool isLast);

  Slot slot_;
  std::unique_ptr<io::ChildProcess> process_;
  std::chrono::time_point<std::chrono::steady_clock, Seconds> deadline_;

  std::mutex mutex_;  // guards the next three data members
  std::string output_;
  std::size_t outputOffset_ = 0;  // of the first byte that has not been taken
  bool isFinished_ = false;
  std::condition_variable outputChanged_;
  std::jthread readerThread_;
};

}  // namespace tactus::detail::server
