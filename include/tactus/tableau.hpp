// A tableau as a lecture would show it. Nodes refer to each other by their places in the lists.
//
// The pretableau is all prestates and states. The initial tableau bypasses the prestates: a state
// leads to the states of its successors. The final tableau lacks the states that were removed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace tactus {

enum class Phase : std::uint8_t { Pretableau, Initial, Final };

struct TableauView {
  struct Prestate {
    std::vector<std::string> formulas;
    std::vector<std::size_t> states;
    std::string note = {};  // why it lists no state, or fewer than it has
  };
  struct State {
    std::vector<std::string> formulas;
    std::vector<std::size_t> successors;  // prestates, one for each family
    bool isRemoved = false;
  };
  struct Removal {
    std::size_t state;
    std::string rule;  // "E2" or "E3"
    std::string reason;
  };

  std::vector<Prestate> prestates;  // the formula's comes first
  std::vector<State> states;
  std::vector<Removal> removals;  // in order
  bool isOpen = false;
  bool isOfNegation = false;  // since validity was asked
  // If the tableau was too large, this is the part that decided the verdict.
  bool isWhole = true;
  bool isRewritten = false;  // and that part is of a simplified formula
  bool isTruncated = false;  // that part was too large as well, so this is only its start
};

}  // namespace tactus
