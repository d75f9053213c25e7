#include "traffic/gzip_reader.hpp"

#include <zlib.h>

#include <cstddef>
#include <format>
#include <memory>
#include <new>

#include "io/files.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::traffic {
namespace {

constexpr int kGzipWindowBits = MAX_WBITS + 16;
constexpr std::size_t kGzipMagicBytes = 2;
constexpr uInt kInflateBufferBytes = 65536;

Bytef* getBytes(std::string& text) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): zlib takes unsigned characters
  return reinterpret_cast<Bytef*>(text.data());
}

}  // namespace

void readUncompressed(const std::string& path, base::Budget& budget,
                      const std::function<void(std::string_view)>& onChunk) {
  io::InputFile file(path);
  z_stream stream{};
  if (inflateInit2(&stream, kGzipWindowBits) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_streamp)> cleanup(&stream, inflateEnd);
  gz_header header{};  // zlib sets `done` to -1 if the data are not gzip
  inflateGetHeader(&stream, &header);

  std::string input;
  std::string output(kInflateBufferBytes, '\0');
  while (input.size() < kGzipMagicBytes && file.readSome(input, budget)) {
  }
  for (; !input.empty(); input.clear(), file.readSome(input, budget)) {
    stream.next_in = getBytes(input);
    stream.avail_in = static_cast<uInt>(input.size());
    while (header.done >= 0 && (stream.avail_in > 0 || stream.avail_out == 0)) {
      budget.check();
      stream.next_out = getBytes(output);
      stream.avail_out = kInflateBufferBytes;
      const int status = inflate(&stream, Z_NO_FLUSH);
      if (status == Z_MEM_ERROR) throw std::bad_alloc();
      if (status == Z_DATA_ERROR && header.done >= 0)
        throw text::InputError(std::format("cannot decompress {}: {}",
                                           path == "-" ? "standard input" : path, stream.msg));
      onChunk(std::string_view(output).substr(0, kInflateBufferBytes - stream.avail_out));
      // A gzip file may have several members.
      if (status == Z_STREAM_END) inflateReset(&stream);
    }
    budget.check();
    if (header.done < 0) onChunk(input);
  }
}

}  // namespace tactus::detail::traffic
