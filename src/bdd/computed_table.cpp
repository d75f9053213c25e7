#include "bdd/computed_table.hpp"

#include <algorithm>
#include <bit>

namespace tactus::detail::bdd {
namespace {

constexpr std::size_t kInitialEntryCount = 256;

unsigned getHashShift(std::size_t size) {
  return static_cast<unsigned>(std::countl_zero(std::uint64_t{size} - 1));
}

}  // namespace

ComputedTable::ComputedTable()
    : entries_(kInitialEntryCount), hashShift_(getHashShift(kInitialEntryCount)) {}

void ComputedTable::grow(std::size_t size) {
  const ZeroedArray<Entry> previous = std::exchange(entries_, ZeroedArray<Entry>(size));
  hashShift_ = getHashShift(size);
  for (const Entry& entry : previous.getElements()) {
    if (entry.key.first_ != 0) getEntry(entry.key) = entry;
  }
}

void ComputedTable::removeFreedNodes(const NodeTable& nodes) {
  const auto isLive = [&](Edge edge) { return nodes.isAllocated(getNodeIndex(edge)); };
  for (auto& [key, result] : entries_.getElements()) {
    const bool isSubstitution =
        key.first_ >> Key::kOperatorShift == std::to_underlying(Operator::Substitute);
    if (!isLive(Edge{key.first_ % (1U << Key::kOperatorShift)}) || !isLive(result) ||
        (!isSubstitution && !isLive(key.second_)) || !isLive(key.third_))
      key.first_ = 0;
  }
}

void ComputedTable::clear() {
  std::ranges::fill(entries_.getElements(), Entry());
}

}  // namespace tactus::detail::bdd
