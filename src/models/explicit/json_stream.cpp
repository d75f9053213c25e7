#include "models/explicit/json_stream.hpp"

#include <utility>

#include "text/utf8.hpp"

namespace tactus::detail::models {

void checkModelSize(std::uint64_t bytes) {
  if (bytes > std::uint64_t{4} << 30U) throw text::InputError("the model is longer than 4 GiB");
}

JsonStream::JsonStream(ByteSource source, base::Budget& budget)
    : source_(std::move(source)), budget_(budget) {}

text::SourceLocation JsonStream::getLocation() {
  text::SourceLocation location = location_;
  for (const char c : std::string_view(chunk_).substr(locatedBytes_, offset_ - locatedBytes_)) {
    const bool continuesCharacter = (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
    if (!continuesCharacter) ++location.column;
    if (text::isLineEnd(c))
      location = {.line = location.line + (c == '\n' && isAfterCarriageReturn_ ? 0 : 1)};
    isAfterCarriageReturn_ = c == '\r';
  }
  locatedBytes_ = offset_;
  return location_ = location;
}

bool JsonStream::readChunk() {
  budget_.check();
  getLocation();
  chunk_.clear();
  offset_ = locatedBytes_ = 0;
  while (chunk_.empty()) {
    if (!source_(chunk_)) return false;
  }
  // The parser skips a byte-order mark, which occupies no column.
  if (totalBytes_ == 0 && text::stripByteOrderMark(chunk_).size() < chunk_.size())
    --location_.column;
  totalBytes_ += chunk_.size();
  checkModelSize(totalBytes_);
  return true;
}

}  // namespace tactus::detail::models
