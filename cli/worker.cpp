#include "cli/worker.hpp"

#include <sys/socket.h>

#include <chrono>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace tactus::detail::cli {
namespace {

// A job that took longer may leave resident memory that would count against the next job.
constexpr std::chrono::milliseconds kWorkerRestartThreshold{20};

struct MessageHeader {
  std::size_t textBytes = 0;  // of the text that follows
  std::size_t line = 0;
  Verdict verdict = Verdict::Unknown;
  bool isLast = false;
};

void sendMessage(int socket, MessageHeader header, const std::string& text) {
  header.textBytes = text.size();
  std::string message(sizeof header, '\0');
  std::memcpy(message.data(), &header, sizeof header);
  message += text;
  io::sendAll(socket, message);
}

bool receiveBytes(int socket, std::string& bytes, std::size_t count) {
  bytes.resize(count);
  for (std::size_t received = 0; received < count;) {
    const ssize_t chunkBytes = recv(socket, &bytes[received], count - received, 0);
    if (chunkBytes <= 0) return false;
    received += static_cast<std::size_t>(chunkBytes);
  }
  return true;
}

bool receiveMessage(int socket, MessageHeader& header, std::string& text) {
  if (!receiveBytes(socket, text, sizeof header)) return false;
  std::memcpy(&header, text.data(), sizeof header);
  return receiveBytes(socket, text, header.textBytes);
}

void answerLines(int socket, const LineHandler& handleLine) {
  MessageHeader request;
  for (std::string text; receiveMessage(socket, request, text);) {
    const auto start = std::chrono::steady_clock::now();
    const Reply reply = handleLine({request.line, text});
    const bool isLast = reply.verdict == Verdict::Unknown ||
                        (!reply.hasBuiltModel &&
                         std::chrono::steady_clock::now() - start > kWorkerRestartThreshold);
    sendMessage(socket, {.verdict = reply.verdict, .isLast = isLast}, reply.text);
    if (isLast) std::_Exit(0);
  }
}

}  // namespace

Worker::Worker(const LineHandler& handleLine)
    : process_([&](int socket) { answerLines(socket, handleLine); }) {}

void Worker::sendLine(const io::LineReader::Line& line) const {
  sendMessage(process_.getSocket(), {.line = line.number}, line.text);
}

std::optional<Reply> Worker::receiveReply() {
  MessageHeader header;
  Reply reply;
  const bool isReceived = receiveMessage(process_.getSocket(), header, reply.text);
  hasExited_ = !isReceived || header.isLast;
  reply.verdict = header.verdict;
  return isReceived ? std::optional(std::move(reply)) : std::nullopt;
}

}  // namespace tactus::detail::cli
