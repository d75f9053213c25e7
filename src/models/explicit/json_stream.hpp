// An input iterator over a JSON text that is read in chunks, with source locations.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <string>

#include "base/budget.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::models {

// Appends the next chunk to its argument, or returns false at the end of the input.
using ByteSource = std::function<bool(std::string&)>;

// Throws `InputError` if `bytes` exceeds 4 GiB. Below that, state and transition ids fit in 32
// bits.
void checkModelSize(std::uint64_t bytes);

class JsonStream {
 public:
  class Iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    explicit Iterator(JsonStream* stream) : stream_(stream) {}
    char operator*() const { return stream_->chunk_[stream_->offset_]; }
    Iterator& operator++() {
      ++stream_->offset_;
      return *this;
    }
    // Supports only the comparison with the end iterator.
    bool operator==(const Iterator& /*end*/) const {
      return stream_->offset_ == stream_->chunk_.size() && !stream_->readChunk();
    }

   private:
    JsonStream* stream_;
  };

  JsonStream(ByteSource source, base::Budget& budget);

  Iterator getIterator() { return Iterator(this); }
  // The location of the last character read.
  text::SourceLocation getLocation();

 private:
  bool readChunk();

  ByteSource source_;

  base::Budget& budget_;
  std::string chunk_;
  std::size_t offset_ = 0;
  std::size_t locatedBytes_ = 0;  // bytes of `chunk_` that `location_` accounts for
  std::uint64_t totalBytes_ = 0;
  text::SourceLocation location_{.line = 1, .column = 0};
  bool isAfterCarriageReturn_ = false;
};

}  // namespace tactus::detail::models
