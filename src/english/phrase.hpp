// An unquoted phrase: a run of words that becomes one atom.
//
// An atom is opaque, so a phrase may hold nothing that changes when or whether a requirement
// applies. The lexicon rejects words that always do. This file rejects constructions that do, by
// word class and position. Joining words with `_`, or quoting them, bypasses both.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "english/tokenizer.hpp"
#include "english/word_classes.hpp"

namespace tactus::detail::english {

// A subject precedes "shall", and an action follows it.
enum class PhraseRole : std::uint8_t { Proposition, Subject, Action };

class Phrase {
 public:
  // `words` are a non-empty run of words from `input`, with at most one keyword: "not".
  Phrase(Tokens words, PhraseRole role, std::string_view input);

  // Each throws `InputError`. The first is part of the next two.
  void validateCompleteness() const;
  void validateProposition(bool isFirstInSentence) const;
  void validateSubject(bool isFirstInSentence) const;
  // If `isDescriptive`, a prepositional phrase is taken to describe the action, unless it names a
  // circumstance.
  void validateAction(bool isDescriptive) const;

  [[nodiscard]] const std::string& getAtom() const { return atom_; }
  [[nodiscard]] bool isNegated() const { return isNegated_; }
  // Articles and trailing indices, as in "the valve 2", do not count.
  [[nodiscard]] std::size_t countContentWords() const;
  [[nodiscard]] bool startsWithArticle() const { return terms_.front().isArticle; }
  // Whether a subject is followed by a recognised finite verb.
  [[nodiscard]] bool hasFiniteVerb() const;
  // Whether it has a recognised predicate, which may lack its copula, as in "the door open".
  [[nodiscard]] bool isStatement() const;
  [[nodiscard]] bool endsWithState() const;
  // Whether it has an article and nothing that could be a predicate, as "the driver" has.
  [[nodiscard]] bool isNounPhrase() const;
  // Whether "and" or "or" between this and `right` joins two propositions. Otherwise the two may
  // share words, as in "the door or the window is open" and "the light is red or green".
  [[nodiscard]] bool canCoordinateWith(const Phrase& right) const;

 private:
  struct Term {
    std::string_view spelling;
    std::string_view sourceSpan;
    bool isArticle = false;
  };

  // Empty and false for an `index` out of range, including the one before 0.
  [[nodiscard]] std::string_view getSpelling(std::size_t index) const;
  [[nodiscard]] bool hasClass(std::size_t index, WordClass wordClass) const;
  [[nodiscard]] bool isArticle(std::size_t index) const;

  [[nodiscard]] bool isIndefiniteArticle(std::size_t index, bool startsSentence) const;
  [[nodiscard]] bool isAcronym(std::size_t index) const;
  [[nodiscard]] bool isFiniteVerb(std::size_t index) const;
  [[nodiscard]] bool lacksSubject() const;
  [[nodiscard]] bool isPredicatePreposition(std::size_t index) const;
  [[nodiscard]] bool hasCircumstanceObject(std::size_t index) const;
  [[nodiscard]] bool startsAdjunct(std::size_t index, bool isDescriptive) const;
  [[nodiscard]] bool startsCircumstance(std::size_t index) const;
  [[nodiscard]] bool startsActionAdjunct(std::size_t index, bool isDescriptive) const;

  void validateReferences(bool isFirstInSentence) const;
  void validateSingleStatement() const;
  void validateAdjuncts(bool isDescriptive) const;
  void validateAdverbs() const;
  // The message starts with the quoted text from `index` to the end of the phrase.
  [[noreturn]] void throwError(std::size_t index, std::string_view cause) const;

  std::vector<Term> terms_;
  PhraseRole role_;
  std::string_view input_;
  std::string atom_;
  bool isNegated_ = false;
};

}  // namespace tactus::detail::english
