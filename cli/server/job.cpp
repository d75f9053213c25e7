#include "server/job.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <format>
#include <new>
#include <utility>
#include <vector>

#include "text/json_writer.hpp"

namespace tactus::detail::server {
namespace {

// The process enforces its own timeout. One that hangs is killed this much later.
constexpr Seconds kKillDelay{5};
// The connection is closed this long after the timeout.
constexpr Seconds kTransferTimeout{60};
constexpr std::chrono::milliseconds kPollInterval{50};
constexpr std::size_t kChunkBytes = 65536;

}  // namespace

std::string formatResultLine(std::string_view verdict, std::string_view key,
                             std::string_view value) {
  text::JsonWriter json;
  json.beginObject();
  json.writeMember("verdict", verdict);
  json.writeMember(key, value);
  json.endObject();
  return json.takeText() + '\n';
}

// A process with threads cannot safely fork, so the child executes the command anew.
Job::Job(const ServerSettings& settings, std::string_view request, Slot slot)
    : slot_(std::move(slot)),
      process_(std::make_unique<io::ChildProcess>(std::vector<std::string>{
          settings.commandPath, "answer", std::format("--timeout={}", settings.timeout.count()),
          std::format("--memory={}", settings.memoryBytes), "--threads=1"})),
      deadline_(std::chrono::steady_clock::now() + settings.timeout) {
  // The child reads the whole request before it writes.
  io::sendAll(process_->getSocket(), request);
  shutdown(process_->getSocket(), SHUT_WR);
  readerThread_ = std::jthread([this](const std::stop_token& stop) { runReaderThread(stop); });
}

std::optional<std::string> Job::takeOutput() {
  std::unique_lock lock(mutex_);
  outputChanged_.wait_for(lock, kPollInterval, [&] { return isFinished_ || !output_.empty(); });
  if (isFinished_ && output_.empty()) return std::nullopt;
  std::string chunk = output_.substr(outputOffset_, kChunkBytes);
  outputOffset_ += chunk.size();
  if (outputOffset_ == output_.size()) output_.erase(0, std::exchange(outputOffset_, 0));
  return chunk;
}

bool Job::hasExpired() const {
  return std::chrono::steady_clock::now() > deadline_ + kTransferTimeout;
}

void Job::runReaderThread(const std::stop_token& stop) {
  std::string lastLine;
  std::string crashResult = formatResultLine("unknown", "reason", "worker died");
  try {
    lastLine = bufferOutput(*process_, stop);
  } catch (const std::bad_alloc&) {
    lastLine = std::move(crashResult);
  }
  // A client that has seen the end of the output must find the slot free.
  process_.reset();
  slot_.reset();
  appendOutput(lastLine, true);
}

std::string Job::bufferOutput(io::ChildProcess& process, const std::stop_token& stop) {
  std::string incompleteLine;
  while (!stop.stop_requested()) {
    pollfd request{process.getSocket(), POLLIN, 0};
    if (poll(&request, 1, static_cast<int>(kPollInterval.count())) <= 0) {
      if (std::chrono::steady_clock::now() > deadline_ + kKillDelay)
        return formatResultLine("unknown", "reason", "time");
      continue;
    }
    std::array<char, kChunkBytes> chunk;
    const ssize_t count = recv(process.getSocket(), chunk.data(), chunk.size(), 0);
    if (count <= 0)
      return process.waitForExit() ? "" : formatResultLine("unknown", "reason", "worker died");
    const std::string_view text(chunk.data(), static_cast<std::size_t>(count));
    const std::size_t completeBytes = text.rfind('\n') + 1;
    if (completeBytes > 0) {
      appendOutput(incompleteLine.append(text.substr(0, completeBytes)), false);
      incompleteLine.clear();
    }
    incompleteLine += text.substr(completeBytes);
  }
  return "";
}

void Job::appendOutput(std::string_view lines, bool isLast) {
  const std::scoped_lock lock(mutex_);
  output_ += lines;
  isFinished_ = isLast;
  outputChanged_.notify_one();
}

}  // namespace tactus::detail::server
