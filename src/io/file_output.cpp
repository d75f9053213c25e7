// `writeFile` and `checkWritable` of files.hpp. What a path names decides how it is written.
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <format>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <system_error>
#include <thread>
#include <utility>
#include <variant>

#include "io/files.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::io {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds kWritePollInterval{20};

// One that the process inherited. Opening its path again would lose its offset and O_APPEND.
struct InheritedDescriptor {
  int number;
};

// A pipe, a device or a descriptor of another process: it is appended to.
struct SpecialFile {
  fs::path path;
};

// It may not exist yet. `path` is no symbolic link, so that links to it remain links.
struct RegularFile {
  fs::path path;
};

using OutputTarget = std::variant<InheritedDescriptor, SpecialFile, RegularFile>;

[[noreturn]] void throwSystemError(int code = errno) {
  throw std::system_error(code, std::generic_category());
}

bool isOpenAs(const fs::path& path, int descriptor) {
  struct stat pathStatus{};
  struct stat descriptorStatus{};
  return stat(path.c_str(), &pathStatus) == 0 && fstat(descriptor, &descriptorStatus) == 0 &&
         pathStatus.st_dev == descriptorStatus.st_dev &&
         pathStatus.st_ino == descriptorStatus.st_ino;
}

// Whether `link` is an entry of /proc/PID/fd, where /dev/stdout and /dev/fd lead.
bool isDescriptorLink(const fs::path& link) {
  const fs::path directory = fs::canonical(fs::absolute(link).parent_path());
  return directory.native().starts_with("/proc/") && directory.filename() == "fd";
}

OutputTarget resolveOutputPath(fs::path path) {
  if (path == "-") return InheritedDescriptor{STDOUT_FILENO};
  // This throws for a cycle of links.
  const fs::file_status status = fs::status(path);
  if (fs::is_directory(status)) throwSystemError(EISDIR);
  if (!path.has_filename()) throwSystemError(ENOENT);
  while (fs::is_symlink(path) && !isDescriptorLink(path))
    path = path.parent_path() / fs::read_symlink(path);
  const bool isDescriptor = fs::is_symlink(path);
  if (isDescriptor) {
    const std::string name = path.filename();
    int number = -1;
    std::from_chars(name.data(), name.data() + name.size(), number);
    if (isOpenAs(path, number)) return InheritedDescriptor{number};
  }
  for (const int number : {STDOUT_FILENO, STDERR_FILENO}) {
    if (isOpenAs(path, number)) return InheritedDescriptor{number};
  }
  if (isDescriptor || fs::is_other(status)) return SpecialFile{path};
  return RegularFile{path};
}

// Signals that would end the process, such as Ctrl-C, are blocked during its lifetime.
class SignalBlocker {
 public:
  SignalBlocker() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ})
      sigaddset(&signals, signal);
    pthread_sigmask(SIG_BLOCK, &signals, &previousMask_);
  }
  SignalBlocker(const SignalBlocker&) = delete;
  SignalBlocker& operator=(const SignalBlocker&) = delete;
  ~SignalBlocker() { pthread_sigmask(SIG_SETMASK, &previousMask_, nullptr); }

 private:
  sigset_t previousMask_{};
};

class OutputDescriptor {
 public:
  explicit OutputDescriptor(int number) : number_(number) {
    if (number < 0) throwSystemError();
  }
  OutputDescriptor(const OutputDescriptor&) = delete;
  OutputDescriptor& operator=(const OutputDescriptor&) = delete;
  ~OutputDescriptor() {
    if (number_ >= 0) close(number_);
  }

  // `onBlocked` is called while a non-blocking descriptor accepts no data.
  void writeAndClose(std::string_view text, const auto& onBlocked) {
    while (!text.empty()) {
      const ssize_t count = write(number_, text.data(), text.size());
      if (count >= 0) {
        text.remove_prefix(static_cast<std::size_t>(count));
        continue;
      }
      if (errno != EAGAIN && errno != EINTR) throwSystemError();
      pollfd request{number_, POLLOUT, 0};
      if (poll(&request, 1, static_cast<int>(kWritePollInterval.count())) == 0) onBlocked();
    }
    // A network file system may report a full disk only now.
    if (close(std::exchange(number_, -1)) != 0) throwSystemError();
  }

 private:
  int number_;
};

int openForWriting(const fs::path& path, int flags) {
  constexpr mode_t kMode = 0666;
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-vararg): POSIX declares it so
  return open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY | flags, kMode);
}

// A new file in the directory of `target`. It is removed unless it has replaced `target`.
class TemporaryFile {
 public:
  explicit TemporaryFile(fs::path target)
      : target_(std::move(target)),
        path_(target_.parent_path() / std::format(".tactus-{:08x}.tmp", std::random_device()())),
        descriptor_(openForWriting(path_, O_CREAT | O_EXCL)) {}
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() { unlink(path_.c_str()); }

  void replaceTarget(std::string_view text) {
    if (fs::exists(target_)) fs::permissions(path_, fs::status(target_).permissions());
    descriptor_.writeAndClose(text, [] {});
    fs::rename(path_, target_);
  }

 private:
  SignalBlocker signalBlocker_;
  fs::path target_;
  fs::path path_;
  OutputDescriptor descriptor_;
};

void checkTarget(InheritedDescriptor target) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-vararg): POSIX declares it so
  if ((fcntl(target.number, F_GETFL) & O_ACCMODE) == O_RDONLY) throwSystemError(EBADF);
}

// A named pipe is not opened, since its reader would take the `close` for the end of the data.
void checkTarget(const SpecialFile& target) {
  if (access(target.path.c_str(), W_OK) != 0) throwSystemError();
  if (fs::is_socket(target.path)) throwSystemError(ENXIO);
}

void checkTarget(const RegularFile& target) {
  if (access(target.path.c_str(), W_OK) != 0 && errno != ENOENT) throwSystemError();
  const TemporaryFile probe(target.path);
}

void writeTarget(InheritedDescriptor target, std::string_view text) {
  if (std::fflush(stdout) != 0) throwSystemError();
  OutputDescriptor(dup(target.number)).writeAndClose(text, [] {});
}

void writeTarget(const SpecialFile& target, std::string_view text) {
  const auto start = std::chrono::steady_clock::now();
  const auto checkTimeout = [&] {
    if (std::chrono::steady_clock::now() - start < getIoTimeout()) return;
    throw text::InputError(
        std::format("cannot write {}: no process read it within the timeout of {} s",
                    target.path.native(), getIoTimeout().count()));
  };
  int number = -1;
  // ENXIO means that a named pipe has no reader yet.
  while ((number = openForWriting(target.path, O_APPEND | O_NONBLOCK)) < 0) {
    const int code = errno;
    if (code != ENXIO || !fs::is_fifo(target.path)) throwSystemError(code);
    checkTimeout();
    std::this_thread::sleep_for(kWritePollInterval);
  }
  OutputDescriptor(number).writeAndClose(text, checkTimeout);
}

void writeTarget(const RegularFile& target, std::string_view text) {
  TemporaryFile(target.path).replaceTarget(text);
}

void visitOutputPath(const std::string& path, const auto& visitor) {
  try {
    std::visit(visitor, resolveOutputPath(path));
  } catch (const std::system_error& error) {
    throw text::InputError(std::format("cannot write {}: {}", path, error.code().message()));
  }
}

}  // namespace

void checkWritable(const std::string& path) {
  visitOutputPath(path, [](const auto& target) { checkTarget(target); });
}

void writeFile(const std::string& path, std::string_view text) {
  visitOutputPath(path, [&](const auto& target) {
    checkTarget(target);
    writeTarget(target, text);
  });
}

}  // namespace tactus::detail::io
