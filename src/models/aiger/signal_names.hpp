// The names by which a formula refers to the signals of a circuit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aig/circuit.hpp"

namespace tactus::detail::models {

// A signal is named by its symbol; by each word of that, since Yosys lists a wire's aliases; with
// `r_0` for `r[0]`; and by its position, as in `i0`. Earlier kinds of name shadow later ones.
class SignalNames {
 public:
  // Gives each signal of `circuit` that has no symbol the name of its position.
  explicit SignalNames(aig::Circuit& circuit);

  // Adds `name`, with underscores appended until it is new, and returns that.
  std::string addUniqueName(std::string name, aig::Literal literal);
  // Nullopt if `name` is unknown or ambiguous.
  [[nodiscard]] std::optional<aig::Literal> findSignal(std::string_view name) const;
  // Why `findSignal` fails.
  [[nodiscard]] std::string describeFailure(std::string_view name) const;

 private:
  enum class NameId : std::uint32_t {};
  enum class Rank : std::uint8_t { Symbol, Alias, Position };
  struct Entry {
    aig::Literal literal;
    Rank rank;
    bool isAmbiguous = false;
  };

  void addName(std::string_view name, aig::Literal literal, Rank rank);
  template <class Item>
  void addSignals(char kind, std::vector<Item>& signals);

  base::NameTable<NameId> names_;
  base::IdVector<NameId, Entry> entries_;
};

}  // namespace tactus::detail::models
