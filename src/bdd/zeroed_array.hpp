// A fixed-size array of zero-initialised elements, for tables that are accessed at random. A large
// one is mapped in huge pages, since otherwise most accesses would miss the TLB.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

namespace tactus::detail::bdd {

// Throws `std::bad_alloc`.
void* allocateZeroed(std::size_t count, std::size_t elementSize);
void freeZeroed(void* memory, std::size_t byteCount);

template <class T>
  requires std::is_trivially_copyable_v<T>
class ZeroedArray {
 public:
  explicit ZeroedArray(std::size_t size)
      : elements_(static_cast<T*>(allocateZeroed(size, sizeof(T))), Deleter{size}) {}

  T& operator[](std::size_t index) const { return elements_.get()[index]; }
  [[nodiscard]] std::size_t size() const { return elements_.get_deleter().size; }
  [[nodiscard]] std::span<T> getElements() const { return {elements_.get(), size()}; }

 private:
  struct Deleter {
    void operator()(T* elements) const { freeZeroed(elements, size * sizeof(T)); }

    std::size_t size;
  };

  std::unique_ptr<T, Deleter> elements_;
};

}  // namespace tactus::detail::bdd
