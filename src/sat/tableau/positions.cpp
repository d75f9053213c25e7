#include "sat/tableau/positions.hpp"

#include <algorithm>
#include <cassert>
#include <span>
#include <utility>

namespace tactus::detail::sat {
namespace {

constexpr std::uint32_t kSignatureBits = 64;

}  // namespace

Positions::Key Positions::makeKey(PrestateId prestate, TraceMemoryState memory) {
  return {prestate, memory.focus, memory.tree, memory.nodesOlderThanFocus};
}

std::uint64_t Positions::computeSignature(PrestateId prestate) const {
  std::uint64_t signature = 0;
  for (const ObligationId obligation : tableau_[prestate].obligations) {
    signature |= std::uint64_t{1} << (base::toIndex(obligation) % kSignatureBits);
  }
  return signature;
}

PositionId Positions::intern(PrestateId prestate, TraceMemoryState memory) {
  const auto [entry, isNew] = ids_.try_emplace(makeKey(prestate, memory));
  if (!isNew) return entry->second;
  entry->second = positions_.add({.prestate = prestate, .memory = memory});
  if (!std::exchange(prestateInfo_.getOrGrow(prestate).isIndexed, true)) {
    const Entry indexed{.signature = computeSignature(prestate), .prestate = prestate};
    for (const ObligationId obligation : tableau_[prestate].obligations) {
      occurrenceLists_.getOrGrow(obligation).push_back(indexed);
    }
  }
  return entry->second;
}

std::optional<PositionId> Positions::find(PrestateId prestate, TraceMemoryState memory) const {
  const auto entry = ids_.find(makeKey(prestate, memory));
  return entry == ids_.end() ? std::nullopt : std::optional(entry->second);
}

std::optional<PositionId> Positions::findSubsumingPosition(PrestateId prestate,
                                                           TraceMemoryState memory,
                                                           bool acceptSafraFree) {
  if (const auto winner = findWinningPosition(prestate)) return winner;
  if (const auto exact = find(prestate, memory)) return exact;
  const auto obligations = tableau_[prestate].obligations;
  std::span<const Entry> candidates;
  for (const ObligationId obligation : obligations) {
    if (!occurrenceLists_.contains(obligation) || occurrenceLists_[obligation].empty())
      return std::nullopt;
    const std::vector<Entry>& entries = occurrenceLists_[obligation];
    if (candidates.empty() || entries.size() < candidates.size()) candidates = entries;
  }
  const std::uint64_t signature = computeSignature(prestate);
  const std::size_t maxCount =
      tableau_.getObligations().getOptions().getValue("sweep.max-supersets");
  for (const Entry& entry : candidates.last(std::min(candidates.size(), maxCount))) {
    if ((signature & ~entry.signature) != 0) continue;
    const Prestate& superset = tableau_[entry.prestate];
    if (superset.obligations.size() <= obligations.size() || superset.refutation) continue;
    comparisonCount_ += superset.obligations.size();
    if (!base::isSubset(obligations, superset.obligations)) continue;
    if (const auto winner = findWinningPosition(entry.prestate)) return winner;
    if (!acceptSafraFree || !superset.isSafraFree) continue;
    if (const auto position = find(entry.prestate, memory)) return position;
  }
  return std::nullopt;
}

void Positions::markWon(PositionId id, std::size_t move) {
  Position& position = positions_[id];
  assert(move < position.moves.size() && !tableau_[position.prestate].refutation);
  position.isWon = true;
  std::swap(position.moves[0], position.moves[move]);
  position.moves.erase(position.moves.begin() + 1, position.moves.end());
  std::optional<PositionId>& winner = prestateInfo_[position.prestate].winner;
  if (!winner) winner = id;
}

std::optional<PositionId> Positions::findWinningPosition(PrestateId prestate) const {
  return prestateInfo_.contains(prestate) ? prestateInfo_[prestate].winner : std::nullopt;
}

}  // namespace tactus::detail::sat
