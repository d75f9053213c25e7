#include "bdd/zeroed_array.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <limits>
#include <new>

namespace tactus::detail::bdd {
namespace {

constexpr std::size_t kHugePageBytes = std::size_t{2} << 20U;

}  // namespace

void* allocateZeroed(std::size_t count, std::size_t elementSize) {
  if (count > std::numeric_limits<std::size_t>::max() / elementSize) throw std::bad_alloc();
  const std::size_t byteCount = count * elementSize;
  if (byteCount < kHugePageBytes) {
    if (void* memory = std::calloc(count, elementSize)) return memory;
    throw std::bad_alloc();
  }
  void* memory =
      mmap(nullptr, byteCount, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  madvise(memory, byteCount, MADV_HUGEPAGE);
  return memory;
}

void freeZeroed(void* memory, std::size_t byteCount) {
  if (byteCount < kHugePageBytes)
    std::free(memory);
  else
    munmap(memory, byteCount);
}

}  // namespace tactus::detail::bdd
