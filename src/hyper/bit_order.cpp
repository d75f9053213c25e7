#include "hyper/bit_order.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

namespace tactus::detail::hyper {
namespace {

// A bit, and one that it is computed from.
using BitDependency = std::pair<BitId, BitId>;
using BitColumn = std::ptrdiff_t;
using Neighbours = std::map<BitColumn, std::vector<BitColumn>>;
using Ranks = std::map<BitColumn, std::size_t>;

// A column of higher degree belongs to a carry or a mask, and its edges are ignored.
constexpr std::size_t kMaxDegree = 8;
// The search for the operands of one bit ends after this many nodes, as in a multiplier.
constexpr std::size_t kMaxOperandSearchNodes = 256;

void addDependencies(BitId bit, aig::Literal value, const Program& program,
                     std::vector<BitDependency>& dependencies) {
  base::HashSet<aig::NodeId> visited{aig::NodeId{0}};
  for (std::vector pending{value}; !pending.empty() && visited.size() < kMaxOperandSearchNodes;) {
    const aig::NodeId node = aig::getNode(pending.back());
    pending.pop_back();
    if (!visited.insert(node).second) continue;
    if (program.graph.isGate(node)) {
      base::append(pending, program.graph.getFanins(node));
    } else if (const BitId operand = program.leaves[node].bit; operand != kBranchBit) {
      dependencies.emplace_back(bit, operand);
    }
  }
}

std::vector<BitDependency> listDependencies(const Slice& slice, const Program& program,
                                            base::Budget& budget) {
  std::vector<BitDependency> dependencies;
  base::HashSet<std::pair<WordId, ConeId>> visited;
  for (const Slice::Step& step : slice.steps) {
    for (const auto& [target, value] : step.updates) {
      if (!visited.emplace(target, value->id).second) continue;
      for (const std::size_t i : slice.bitIndices[target]) {
        budget.poll();
        addDependencies(program.getBit(target, i), value->roots[i], program, dependencies);
      }
    }
  }
  return dependencies;
}

// The column of each word's bit 0: the most frequent offset in its dependencies with wider
// ones.
base::IdVector<WordId, BitColumn> computeOffsets(const Program& program,
                                                 const std::vector<BitDependency>& dependencies) {
  const auto getWidth = [&](BitId bit) { return program.words[program.owners[bit]].width; };
  std::map<std::size_t, std::vector<BitDependency>, std::greater<>>
      byWidth;  // of the first, narrower, end
  for (const auto& [a, b] : dependencies) {
    if (getWidth(a) != getWidth(b))
      byWidth[std::min(getWidth(a), getWidth(b))].push_back(
          getWidth(a) < getWidth(b) ? BitDependency(a, b) : BitDependency(b, a));
  }
  base::IdVector<WordId, BitColumn> offsets(program.words.size());
  for (const auto& [width, sameWidth] : byWidth) {
    std::map<std::pair<WordId, BitColumn>, std::size_t> offsetCounts;
    base::IdVector<WordId, std::size_t> maxCounts(program.words.size());
    for (const auto& [narrow, wide] : sameWidth) {
      const WordId word = program.owners[narrow];
      const BitColumn offset = offsets[program.owners[wide]] +
                               static_cast<BitColumn>(program.getBitIndex(wide)) -
                               static_cast<BitColumn>(program.getBitIndex(narrow));
      if (++offsetCounts[{word, offset}] <= maxCounts[word]) continue;
      ++maxCounts[word];
      offsets[word] = offset;
    }
  }
  return offsets;
}

// The maximum number of edges across one cut of the order. BDDs grow exponentially with it.
std::ptrdiff_t computeCutWidth(const Neighbours& neighbours, const Ranks& ranks) {
  std::vector<std::ptrdiff_t> changes(ranks.size());
  for (const auto& [column, others] : neighbours) {
    for (const BitColumn other : others)
      changes[ranks.at(column)] += ranks.at(other) > ranks.at(column) ? 1 : -1;
  }
  std::partial_sum(changes.begin(), changes.end(), changes.begin());
  return changes.empty() ? 0 : *std::max_element(changes.begin(), changes.end());
}

// The natural order, or the Cuthill-McKee order if its cut width is smaller.
Ranks computeRanks(Neighbours neighbours) {
  std::vector<BitColumn> hubs;
  for (auto& [column, others] : neighbours) {
    base::makeSet(others);
    if (others.size() > kMaxDegree) hubs.push_back(column);
  }
  Ranks natural;
  for (auto& [column, others] : neighbours) {
    natural.emplace(column, natural.size());
    std::erase_if(others, [&, vertex = column](BitColumn other) {
      return base::setContains(hubs, vertex) || base::setContains(hubs, other);
    });
  }
  Ranks breadthFirst;
  for (const auto& [start, rank] : natural) {
    std::vector<BitColumn> queue{start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      if (breadthFirst.emplace(queue[next], breadthFirst.size()).second)
        base::append(queue, neighbours.at(queue[next]));
    }
  }
  return computeCutWidth(neighbours, breadthFirst) < computeCutWidth(neighbours, natural)
             ? breadthFirst
             : natural;
}

}  // namespace

std::vector<BitId> orderBits(const Slice& slice, const Program& program, base::Budget& budget) {
  std::vector<BitId> bits = slice.bits;
  const std::vector<BitDependency> dependencies = listDependencies(slice, program, budget);
  const base::IdVector<WordId, BitColumn> offsets = computeOffsets(program, dependencies);
  const auto getColumn = [&](BitId bit) {
    return offsets[program.owners[bit]] + static_cast<BitColumn>(program.getBitIndex(bit));
  };
  const auto isWide = [&](BitId bit) { return program.words[program.owners[bit]].width > 1; };
  Neighbours neighbours;
  for (const BitId bit : bits) neighbours[getColumn(bit)];
  for (const auto& [one, other] : dependencies) {
    if (getColumn(one) == getColumn(other) || !isWide(one) || !isWide(other)) continue;
    neighbours[getColumn(one)].push_back(getColumn(other));
    neighbours[getColumn(other)].push_back(getColumn(one));
  }
  const Ranks ranks = computeRanks(std::move(neighbours));
  const auto getSortKey = [&](BitId bit) {
    return std::tuple(isWide(bit), ranks.at(getColumn(bit)), bit);
  };
  std::sort(bits.begin(), bits.end(),
            [&](BitId a, BitId b) { return getSortKey(a) < getSortKey(b); });
  return bits;
}

}  // namespace tactus::detail::hyper
