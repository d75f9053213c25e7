// What the page's worker calls.
#include <emscripten.h>

#include <cstddef>
#include <string>
#include <utility>

#include "tactus/answer.hpp"

namespace {

std::string requestBuffer;

}  // namespace

// clang-format off
EM_JS(void, sendToPage, (const char* bytes, std::size_t size), {
  Module["send"](HEAPU8.subarray(bytes >>> 0, (bytes >>> 0) + size));
})
// clang-format on

// Returns the buffer for a request of `size` bytes.
extern "C" EMSCRIPTEN_KEEPALIVE char* reserveRequest(std::size_t size) {
  requestBuffer.resize(size);
  return requestBuffer.data();
}

extern "C" EMSCRIPTEN_KEEPALIVE void answerRequest() {
  tactus::answer(std::exchange(requestBuffer, {}), {},
                 [](const std::string& message) { sendToPage(message.data(), message.size()); });
}
