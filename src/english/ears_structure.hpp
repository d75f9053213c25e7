// Splits an EARS sentence into its conditions and actions, which stay runs of tokens.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "english/sentence_context.hpp"
#include "english/tokenizer.hpp"

namespace tactus::detail::english {

struct EarsCondition {
  enum class Kind : std::uint8_t {
    State,       // while, where
    Event,       // when, if
    After,       // an event after which a prohibition lasts
    Exception,   // unless
    Necessary,   // only if
    Equivalent,  // if and only if
    Precedent,   // only after
  };

  [[nodiscard]] bool isEvent() const { return kind == Kind::Event || kind == Kind::After; }
  [[nodiscard]] bool isRestriction() const {
    return kind == Kind::Necessary || kind == Kind::Equivalent || kind == Kind::Precedent;
  }

  Kind kind;
  Tokens clause;
  bool isDisjunct = false;    // it follows "or"
  bool isReference = false;   // it dates the action, as "within 2 s of a request" does
  bool followsComma = false;  // with no "and" or "or"
  bool followsWhenever = false;
  bool isPhase = false;  // as in "during startup"
};

struct EarsTiming {
  enum class Kind : std::uint8_t {
    None,
    Immediately,
    Always,
    Eventually,
    Within,
    For,
    Every,
    Until,
    Before,
  };

  [[nodiscard]] bool hasDuration() const {
    return kind == Kind::Within || kind == Kind::For || kind == Kind::Every;
  }
  [[nodiscard]] bool hasEndCondition() const { return kind == Kind::Until || kind == Kind::Before; }

  Kind kind = Kind::None;
  std::string_view location = {};
  Duration duration = {};
  std::vector<Tokens> clauses = {};  // of `Until` and `Before`: alternatives
  bool isStrict = false;             // of `Within`: the end of the duration is too late
  bool hasTolerance = false;         // of `Every`: it is part of the duration
};

struct EarsAction {
  [[nodiscard]] bool isProhibition() const {
    return isNegated || matchExpression(subject, 0, "no,neither") > 0;
  }

  Tokens subject;
  Tokens words = {};
  Tokens manner = {};  // more of its words, after its timing
  bool isNegated = false;
  bool isDisjunct = false;      // it is an alternative to the previous action
  bool isSuccessor = false;     // it follows "then"
  bool isContinuation = false;  // of the previous action, as in "shall open and stay open until Q"
  bool isUnending = false;      // it follows "no longer" or "continuously"
  bool followsCommaAndJunction = false;
  EarsTiming timing = {};
  std::vector<EarsCondition> conditions = {};  // those that follow it
};

struct EarsStructure {
  std::vector<EarsCondition> conditions;  // those before the subject
  std::vector<EarsAction> actions;
  std::vector<Tokens> ellipticalClauses;  // after an action, as in "until cleared"
  Tokens omittedWords;                    // at the end, where they restrict nothing
};

// The index of the first "shall" or "must" outside parentheses, or the number of tokens.
std::size_t findModalVerb(Tokens tokens);

// `tokens` have a modal verb. Throws `InputError` where the attachment of a part is ambiguous.
EarsStructure splitEarsSentence(Tokens tokens, const SentenceContext& context);

}  // namespace tactus::detail::english
