#include "io/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <limits>
#include <system_error>
#include <utility>

#include "base/budget.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::io {
namespace {

constexpr std::size_t kChunkBytes = 65536;
constexpr std::chrono::milliseconds kReadPollInterval{20};
constexpr std::chrono::milliseconds kInfiniteTimeout{-1};

Seconds& getIoTimeoutSetting() {
  static Seconds timeout(std::numeric_limits<double>::infinity());
  return timeout;
}

base::Budget makeIoBudget() {
  return base::Budget(
      {.time = getIoTimeout(), .memoryBytes = std::numeric_limits<std::size_t>::max()});
}

// Without O_NONBLOCK, `open` would wait for the writer of a named pipe. With it, `poll` does.
int openForReading(const std::string& path) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-vararg): POSIX declares it so
  return path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

}  // namespace

void setIoTimeout(Seconds timeout) {
  getIoTimeoutSetting() = timeout;
}

Seconds getIoTimeout() {
  return getIoTimeoutSetting();
}

InputFile::InputFile(std::string path)
    : path_(std::move(path)), descriptor_(openForReading(path_)) {
  if (descriptor_ < 0) throwReadError();
}

InputFile::~InputFile() {
  close(descriptor_);
}

std::optional<std::size_t> InputFile::tryRead(std::string& buffer) {
  std::array<char, kChunkBytes> chunk;
  const ssize_t count = read(descriptor_, chunk.data(), chunk.size());
  if (count < 0 && errno != EINTR && errno != EAGAIN) throwReadError();
  if (count < 0) return std::nullopt;
  buffer.append(chunk.data(), static_cast<std::size_t>(count));
  return count;
}

bool InputFile::readSome(std::string& buffer) {
  while (true) {
    if (!isReady(kInfiniteTimeout)) continue;
    if (const auto count = tryRead(buffer)) return *count > 0;
  }
}

bool InputFile::readSome(std::string& buffer, base::Budget& budget) {
  while (!isReady(kReadPollInterval)) budget.check();
  return readSome(buffer);
}

bool InputFile::isReady(std::chrono::milliseconds timeout) const {
  pollfd request{descriptor_, POLLIN, 0};
  return poll(&request, 1, static_cast<int>(timeout.count())) > 0;
}

// A non-blocking `read` returns 0 if a pipe has no writer, and fails with EAGAIN if it is only
// empty.
void InputFile::waitForWriter(std::string& buffer, base::Budget& budget) {
  while (path_ != "-" && !isReady(kReadPollInterval) && tryRead(buffer) == 0U) budget.check();
}

std::uint64_t InputFile::getFileSize() const {
  struct stat status{};
  return fstat(descriptor_, &status) == 0 ? static_cast<std::uint64_t>(status.st_size) : 0;
}

void InputFile::throwReadError() const {
  const std::string cause = std::generic_category().message(errno);
  throw text::InputError("cannot read " + (path_ == "-" ? "standard input" : path_) + ": " + cause);
}

std::string readFile(const std::string& path, std::size_t maxBytes) {
  InputFile file(path);
  base::Budget budget = makeIoBudget();
  std::string text;
  while (text.size() <= maxBytes && file.readSome(text, budget)) {
  }
  return text;
}

LineReader::LineReader(std::string path, std::size_t maxLineBytes)
    : file_(std::move(path)), maxLineBytes_(maxLineBytes) {
  base::Budget budget = makeIoBudget();
  file_.waitForWriter(buffer_, budget);
}

std::optional<LineReader::Line> LineReader::takeLine() {
  while (start_ < buffer_.size()) {
    if (std::exchange(afterCarriageReturn_, false) && buffer_[start_] == '\n') {
      scanned_ = ++start_;
      continue;
    }
    const auto lineEnd = std::find_if(buffer_.begin() + static_cast<std::ptrdiff_t>(scanned_),
                                      buffer_.end(), text::isLineEnd);
    const bool isEnded = lineEnd != buffer_.end();
    scanned_ = static_cast<std::size_t>(lineEnd - buffer_.begin());
    if (!isEnded && !hasReadAll_ && !isSkipping_ && scanned_ - start_ <= maxLineBytes_) break;

    std::string text = buffer_.substr(start_, scanned_ - start_);
    afterCarriageReturn_ = isEnded && *lineEnd == '\r';
    if (isEnded) ++scanned_;
    start_ = scanned_;
    if (!std::exchange(isSkipping_, !isEnded)) return Line{++lineCount_, std::move(text)};
  }
  return std::nullopt;
}

void LineReader::readSome() {
  buffer_.erase(0, start_);
  scanned_ -= std::exchange(start_, 0);
  hasReadAll_ = !file_.readSome(buffer_);
}

}  // namespace tactus::detail::io
