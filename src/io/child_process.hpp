// A child process that is connected to its parent by a socket, and is killed with this object.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::detail::io {

// Both constructors throw `std::system_error`.
class ChildProcess {
 public:
  // Forks, and calls `run` with the child's socket. The parent must have only one thread.
  explicit ChildProcess(const std::function<void(int socket)>& run);
  // Executes the program `arguments[0]`, with the socket as its standard input and output.
  explicit ChildProcess(std::vector<std::string> arguments);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  [[nodiscard]] int getSocket() const { return socket_; }
  // Returns false if a signal ended it. At most one call is allowed.
  bool waitForExit();

 private:
  // Sets `socket_`, and returns the child's end.
  int createSocketPair();
  // Closes the child's end. Unless `errorCode` is 0, it also closes `socket_` and throws.
  void finishStart(int childSocket, int errorCode) const;

  pid_t processId_ = 0;
  int socket_ = -1;
};

// Returns early if the peer has closed the socket, which the next `recv` reports.
void sendAll(int socket, std::string_view bytes);

// The null-terminated `argv` for `exec`. It points into `arguments`.
std::vector<char*> makeArgumentVector(std::vector<std::string>& arguments);

}  // namespace tactus::detail::io
