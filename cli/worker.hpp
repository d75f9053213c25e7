// A child process that answers lines of a batch, so that a crash affects only one line.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "io/child_process.hpp"
#include "io/files.hpp"
#include "tactus/outcome.hpp"

namespace tactus::detail::cli {

struct Reply {
  Verdict verdict = Verdict::Unknown;
  std::string text;
  // The job's data structures, which are freed after the reply is sent.
  std::shared_ptr<const void> keepAlive = {};
  // Whether the process holds a built model for later lines, and so should outlive a long job.
  bool hasBuiltModel = false;
};

using LineHandler = std::function<Reply(io::LineReader::Line)>;

class Worker {
 public:
  explicit Worker(const LineHandler& handleLine);

  void sendLine(const io::LineReader::Line& line) const;
  // Waits for the reply. There is none if the process has died.
  std::optional<Reply> receiveReply();
  // Whether it has died, or has exited to release a large job's memory.
  [[nodiscard]] bool hasExited() const { return hasExited_; }
  [[nodiscard]] int getSocket() const { return process_.getSocket(); }

 private:
  io::ChildProcess process_;
  bool hasExited_ = false;
};

}  // namespace tactus::detail::cli
