// A shared library that is loaded on demand. Loading Graphviz and libedit at startup would take
// longer than a small job.
#pragma once

#include <dlfcn.h>

#include <string>

#include "text/input_error.hpp"

namespace tactus::detail::io {

// The library is never unloaded. Failures throw `InputError`.
class SharedLibrary {
 public:
  explicit SharedLibrary(const char* file) : handle_(requireNonNull(dlopen(file, RTLD_LAZY))) {}

  template <class Function>
  Function* findFunction(const char* name) const {
    return reinterpret_cast<Function*>(requireNonNull(dlsym(handle_, name)));
  }

 private:
  static void* requireNonNull(void* pointer) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): each thread has its own message
    if (pointer == nullptr) throw text::InputError(std::string("cannot load ") + dlerror());
    return pointer;
  }

  void* handle_;
};

}  // namespace tactus::detail::io

// Looks up `name`, with the type that the library's header declares for it.
#define TACTUS_FUNCTION(library, name) (library).findFunction<decltype(name)>(#name)
