#include "io/child_process.hpp"

#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <utility>

namespace tactus::detail::io {
namespace {

[[noreturn]] void throwStartError(int errorCode) {
  throw std::system_error(errorCode, std::generic_category(), "cannot start a worker process");
}

// An exception must end the child here, and not unwind into its copy of the parent's stack.
[[noreturn]] void runChild(const std::function<void(int)>& run, int socket,
                           pid_t parentId) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // NOLINT(cppcoreguidelines-pro-type-vararg): so declared
  if (getppid() == parentId) run(socket);
  std::_Exit(0);
}

}  // namespace

ChildProcess::ChildProcess(const std::function<void(int)>& run) {
  const int childSocket = createSocketPair();
  const pid_t parentId = getpid();
  processId_ = fork();  // NOLINT(cppcoreguidelines-prefer-member-initializer): needs the sockets
  if (processId_ == 0) {
    close(socket_);
    runChild(run, childSocket, parentId);
  }
  finishStart(childSocket, processId_ < 0 ? errno : 0);
}

ChildProcess::ChildProcess(std::vector<std::string> arguments) {
  const std::vector<char*> argv = makeArgumentVector(arguments);
  const int childSocket = createSocketPair();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, childSocket, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, childSocket, STDOUT_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  const int errorCode = posix_spawn(&processId_, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  finishStart(childSocket, errorCode);
}

ChildProcess::~ChildProcess() {
  if (processId_ != 0) {
    kill(processId_, SIGKILL);
    waitForExit();
  }
  close(socket_);
}

bool ChildProcess::waitForExit() {
  int status = 0;
  waitpid(std::exchange(processId_, 0), &status, 0);
  return WIFEXITED(status);
}

int ChildProcess::createSocketPair() {
  std::array<int, 2> sockets{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0)
    throwStartError(errno);
  socket_ = sockets[0];
  return sockets[1];
}

void ChildProcess::finishStart(int childSocket, int errorCode) const {
  close(childSocket);
  if (errorCode == 0) return;
  close(socket_);
  throwStartError(errorCode);
}

void sendAll(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count <= 0) return;
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

std::vector<char*> makeArgumentVector(std::vector<std::string>& arguments) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);
  return argv;
}

}  // namespace tactus::detail::io
