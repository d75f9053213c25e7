// The gates and leaves that a word of a program's graph depends on. Equal words share one `Cone`,
// so an unrolled loop that repeats a multiplier lists its gates once.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "hyper/program.hpp"

namespace tactus::detail::hyper {

enum class ConeId : std::uint32_t {};

struct Cone {
  ConeId id;
  std::span<const aig::Literal> roots;
  std::vector<aig::NodeId> gates = {};  // in topological order
  std::vector<aig::NodeId> leaves = {};
  std::vector<WordId> words = {};  // the set of those whose current values it reads
  bool hasChoice = false;
};

class ConeCache {
 public:
  // `program` must not change while the cache exists.
  ConeCache(const Program& program, base::Budget& budget)
      : program_(program), budget_(budget), marks_(program.graph.getNodeCount()) {}

  [[nodiscard]] const Program& getProgram() const { return program_; }
  // The result lives as long as the cache.
  const Cone& getCone(std::span<const aig::Literal> roots);

 private:
  const Program& program_;
  base::Budget& budget_;
  base::SequenceTable<ConeId, aig::Literal> ids_;
  std::deque<Cone> cones_;
  base::IdVector<aig::NodeId, std::uint32_t> marks_;  // the number of cones at its last visit
};

}  // namespace tactus::detail::hyper
