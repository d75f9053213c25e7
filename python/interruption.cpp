#include "interruption.hpp"

#include <unistd.h>

#include <csignal>
#include <cstddef>

namespace tactus::detail::python {
namespace {

// A signal handler has no argument for its state.
std::atomic<bool> isInterrupted;
std::atomic<PyOS_sighandler_t> previousHandler;
std::size_t scopeCount = 0;  // guarded by the GIL

void handleInterrupt(int signalNumber) {
  isInterrupted = true;
  previousHandler.load()(signalNumber);
}

}  // namespace

const std::atomic<bool>& getInterruptFlag() {
  return isInterrupted;
}

InterruptScope::InterruptScope() {
  if (scopeCount++ == 0) isInterrupted = false;
  const PyOS_sighandler_t handler = PyOS_getsig(SIGINT);
  if (handler == SIG_DFL || handler == SIG_IGN || handler == handleInterrupt) return;
  previousHandler = handler;
  PyOS_setsig(SIGINT, handleInterrupt);
}

InterruptScope::~InterruptScope() {
  // The main thread may have set another handler during a call of another thread.
  if (--scopeCount == 0 && PyOS_getsig(SIGINT) == handleInterrupt)
    PyOS_setsig(SIGINT, previousHandler);
}

// An exiting interpreter ends the thread by unwinding it, which would free objects without the GIL.
GilRelease::~GilRelease() {
  try {
    PyEval_RestoreThread(threadState_);
  } catch (...) {
    while (true) pause();
  }
}

void handlePendingSignals() {
  if (PyErr_CheckSignals() != 0) throw pybind11::error_already_set();
}

}  // namespace tactus::detail::python
