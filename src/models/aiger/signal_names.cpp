#include "models/aiger/signal_names.hpp"

#include <algorithm>
#include <format>
#include <ranges>

#include "text/spelling.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::models {

SignalNames::SignalNames(aig::Circuit& circuit) {
  addSignals('i', circuit.inputs);
  addSignals('l', circuit.latches);
  addSignals('o', circuit.outputs);
  addSignals('b', circuit.badStates);
  addSignals('c', circuit.constraints);
  addSignals('f', circuit.fairness);
}

template <class Item>
void SignalNames::addSignals(char kind, std::vector<Item>& signals) {
  for (std::size_t i = 0; i < signals.size(); ++i) {
    std::string& name = signals[i].name;
    const aig::Literal literal = signals[i].literal;
    name = text::normalizeUnicode(name);
    if (!name.empty()) addName(name, literal, Rank::Symbol);
    for (const auto word : std::views::split(name, ' ')) {
      std::string alias(word.begin(), word.end());
      // Yosys marks a latch that holds the complement of a wire.
      const aig::Literal wire = complementIf(literal, alias.starts_with('!'));
      if (wire != literal) alias.erase(0, 1);
      addName(alias, wire, Rank::Alias);
      std::ranges::replace(alias, '[', '_');
      std::erase(alias, ']');
      addName(alias, wire, Rank::Alias);
    }
    const std::string position = kind + std::to_string(i);
    addName(position, literal, Rank::Position);
    if (name.empty()) name = position;
  }
}

void SignalNames::addName(std::string_view name, aig::Literal literal, Rank rank) {
  const NameId id = names_.intern(name);
  if (!entries_.contains(id)) entries_.add({literal, rank});
  Entry& entry = entries_[id];
  if (rank < entry.rank) entry = {literal, rank};
  if (rank == entry.rank && literal != entry.literal) entry.isAmbiguous = true;
}

std::string SignalNames::addUniqueName(std::string name, aig::Literal literal) {
  while (names_.find(name) && findSignal(name) != literal) name += '_';
  addName(name, literal, Rank::Symbol);
  return name;
}

std::optional<aig::Literal> SignalNames::findSignal(std::string_view name) const {
  const std::optional<NameId> id = names_.find(name);
  if (!id || entries_[*id].isAmbiguous) return std::nullopt;
  return entries_[*id].literal;
}

std::string SignalNames::describeFailure(std::string_view name) const {
  if (!names_.find(name)) return text::formatUnknownName("signal", name, names_);
  return std::format(
      "several signals are called '{}'; name one by its position, as in i0, l0 or o0",
      text::abbreviateText(name));
}

}  // namespace tactus::detail::models
