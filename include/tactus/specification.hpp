// What `automaton` and `monitor` are about.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "tactus/parameters.hpp"
#include "tactus/syntax.hpp"

namespace tactus {

struct Specification {
  // English is one requirement a line, as docs/english.md says.
  enum class Language : std::uint8_t { Ltl, English };

  std::string text;
  Language language = Language::Ltl;
  Syntax syntax = Syntax::Tactus;  // of LTL
  // It describes finite, non-empty traces: an automaton is a DFA, and a monitor's trace is
  // complete.
  bool isFinite = false;
  Parameters parameters = {};
};

struct NamedRequirement {
  std::string name;  // its label, or else its line or position
  // A conjunct of LTL has neither of these two.
  std::size_t line = 0;
  std::string sentence;
  std::string ltl;
};

}  // namespace tactus
