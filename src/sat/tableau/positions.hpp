// The explored part of the game. A position is a prestate with a memory state, and its moves are
// the states that have been added to it so far.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "base/ids.hpp"
#include "base/interning.hpp"
#include "games/parity.hpp"
#include "sat/tableau/tableau.hpp"
#include "sat/tableau/trace_memory.hpp"

namespace tactus::detail::sat {

enum class PositionId : std::uint32_t {};

struct PositionEdge {
  // Its prestate is the successor, or a superset of it.
  PositionId target;
  games::Priority priority;
};

struct Move {
  StateId state;
  std::vector<PositionEdge> edges = {};  // in the order of the state's successors
};

struct Position {
  PrestateId prestate;
  TraceMemoryState memory;
  // Once the position is won, its one move is the winning strategy.
  std::vector<Move> moves = {};
  bool isWon = false;
  bool hasAllMoves = false;  // every other state is subsumed by one that was offered
  std::uint32_t requiredMoveCount = 1;
  std::uint32_t offeredStateCount = 0;
};

class Positions {
 public:
  explicit Positions(const Tableau& tableau) : tableau_(tableau) {}

  PositionId intern(PrestateId prestate, TraceMemoryState memory);

  // A position whose prestate is `prestate` or a superset: one that is won or, with
  // `acceptSafraFree`, a Safra-free one with the same `memory`. Only the newest supersets are
  // tried.
  [[nodiscard]] std::optional<PositionId> findSubsumingPosition(PrestateId prestate,
                                                                TraceMemoryState memory,
                                                                bool acceptSafraFree);
  // The number of obligations that `findSubsumingPosition` has compared.
  [[nodiscard]] std::size_t getComparisonCount() const { return comparisonCount_; }

  // Keeps only `move`. Its edges must lead to positions that are won, or are marked together with
  // it.
  void markWon(PositionId position, std::size_t move);
  // The winner depends only on the prestate, so one won position replaces all with that prestate.
  [[nodiscard]] std::optional<PositionId> findWinningPosition(PrestateId prestate) const;

  Position& operator[](PositionId id) { return positions_[id]; }
  const Position& operator[](PositionId id) const { return positions_[id]; }
  [[nodiscard]] std::size_t size() const { return positions_.size(); }

 private:
  using Key = std::tuple<PrestateId, ObligationSet, automata::TreeId, std::uint32_t>;
  struct Entry {
    std::uint64_t signature;  // a bit for each obligation, hashed
    PrestateId prestate;
  };
  struct PrestateInfo {
    std::optional<PositionId> winner;
    bool isIndexed = false;
  };

  static Key makeKey(PrestateId prestate, TraceMemoryState memory);
  [[nodiscard]] std::uint64_t computeSignature(PrestateId prestate) const;
  [[nodiscard]] std::optional<PositionId> find(PrestateId prestate, TraceMemoryState memory) const;

  const Tableau& tableau_;
  base::IdVector<PositionId, Position> positions_;
  base::HashMap<Key, PositionId> ids_;
  base::IdVector<PrestateId, PrestateInfo> prestateInfo_;
  base::IdVector<ObligationId, std::vector<Entry>> occurrenceLists_;
  std::size_t comparisonCount_ = 0;
};

}  // namespace tactus::detail::sat
