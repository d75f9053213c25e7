// Reading and writing files. The path "-" is standard input or output. Failures throw `InputError`.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/budget.hpp"

namespace tactus::detail::io {

// Bounds each wait for another process that no `Budget` covers: a call of `readFile` or
// `writeFile`, and the opening of a `LineReader`. It applies to the whole process, so only a main
// program sets it.
void setIoTimeout(std::chrono::duration<double> timeout);
// Infinite by default.
std::chrono::duration<double> getIoTimeout();

class InputFile {
 public:
  // Does not wait for the writer of a named pipe.
  explicit InputFile(std::string path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  // Waits for some bytes and appends them. Returns false at the end of the file.
  bool readSome(std::string& buffer);
  // The same, but the wait counts against the budget.
  bool readSome(std::string& buffer, base::Budget& budget);
  // Whether `readSome` would return at once, now or within `timeout`.
  [[nodiscard]] bool isReady(std::chrono::milliseconds timeout) const;
  // Waits until a named pipe has had a writer, and appends any bytes that are read meanwhile.
  void waitForWriter(std::string& buffer, base::Budget& budget);
  [[nodiscard]] int getDescriptor() const { return descriptor_; }
  // 0 for a pipe or a terminal.
  [[nodiscard]] std::uint64_t getFileSize() const;

 private:
  // The number of bytes appended, or nothing if the writer has not sent any yet.
  std::optional<std::size_t> tryRead(std::string& buffer);
  [[noreturn]] void throwReadError() const;

  std::string path_;
  int descriptor_;
};

// Stops soon after `maxBytes`, so that the parser can refuse the text at once. Throws
// `BudgetExhausted` after the I/O timeout.
std::string readFile(const std::string& path, std::size_t maxBytes);

// Replaces a regular file with `text` atomically. A pipe, a device, an open descriptor such as
// /dev/stdout, and the file that standard output or error is redirected to are never truncated.
void writeFile(const std::string& path, std::string_view text);

// Throws the error that `writeFile` would, as far as that can be known without changing the file.
void checkWritable(const std::string& path);

// Splits a file into lines as it arrives. A line ends with LF, CR LF or CR.
class LineReader {
 public:
  struct Line {
    std::size_t number;
    std::string text;  // truncated soon after `maxLineBytes`
  };

  // Throws `BudgetExhausted` if a named pipe has no writer within the I/O timeout.
  LineReader(std::string path, std::size_t maxLineBytes);

  // The next line, if all of it has been read.
  std::optional<Line> takeLine();
  void readSome();
  [[nodiscard]] bool hasReadAll() const { return hasReadAll_; }
  [[nodiscard]] int getDescriptor() const { return file_.getDescriptor(); }

 private:
  InputFile file_;
  std::size_t maxLineBytes_;
  std::string buffer_;
  std::size_t start_ = 0;    // of the next line
  std::size_t scanned_ = 0;  // no line ends between `start_` and here
  std::size_t lineCount_ = 0;
  bool afterCarriageReturn_ = false;
  bool isSkipping_ = false;  // the rest of a line that was too long
  bool hasReadAll_ = false;
};

}  // namespace tactus::detail::io
