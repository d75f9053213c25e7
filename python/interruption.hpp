// Runs C++ without the GIL, and lets Ctrl-C stop it.
//
// Python's handler of SIGINT only sets a flag, which the interpreter reads once the call has
// returned. So while any call runs, a handler in front of Python's also sets the jobs' cancellation
// flag.
#pragma once

#include <pybind11/pybind11.h>

#include <atomic>

namespace tactus::detail::python {

// For `Limits::cancel`. It is shared by the calls of all threads.
const std::atomic<bool>& getInterruptFlag();

// Created and destroyed with the GIL.
class InterruptScope {
 public:
  InterruptScope();
  InterruptScope(const InterruptScope&) = delete;
  InterruptScope& operator=(const InterruptScope&) = delete;
  ~InterruptScope();
};

// As `pybind11::gil_scoped_release`, which aborts in a daemon thread while the interpreter exits.
class GilRelease {
 public:
  GilRelease() : threadState_(PyEval_SaveThread()) {}
  GilRelease(const GilRelease&) = delete;
  GilRelease& operator=(const GilRelease&) = delete;
  ~GilRelease();

 private:
  PyThreadState* threadState_;
};

// Runs Python's handlers of pending signals, and throws what they raise.
void handlePendingSignals();

template <class Function>
void runWithoutGil(Function function) {
  {
    const InterruptScope scope;
    handlePendingSignals();
    const GilRelease release;
    function();
  }
  handlePendingSignals();
}

}  // namespace tactus::detail::python
