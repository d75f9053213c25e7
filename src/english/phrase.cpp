#include "english/phrase.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <span>

#include "english/lexicon.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::english {
namespace {

// The object of a preposition is searched this far for its head noun.
constexpr std::size_t kMaxObjectWordCount = 6;

constexpr std::string_view kAdjunctCause =
    "may be a condition or a time, which an atom would hide; write 'while P, the S shall R' or "
    "'when P, the S shall R', or join the words with _ if they are part of a name";

bool isNumeral(std::string_view word) {
  return !word.empty() && word.find_first_not_of("0123456789.") == std::string_view::npos;
}

bool isComparativePreposition(std::string_view word) {
  return word == "above" || word == "below" || word == "beyond";
}

bool hasLowerCaseLetter(std::string_view text) {
  return std::ranges::any_of(text, [](char c) { return c >= 'a' && c <= 'z'; });
}

}  // namespace

Phrase::Phrase(Tokens words, PhraseRole role, std::string_view input) : role_(role), input_(input) {
  for (const EnglishToken& word : words) {
    if (word.is("not")) {
      isNegated_ = true;
    } else {
      terms_.push_back({word.spelling, word.text, word.isPlain("the") || word.isPlain("an")});
    }
  }
  for (std::size_t index = 0; index < terms_.size(); ++index) {
    Term& term = terms_[index];
    const bool isQuoted = term.sourceSpan.size() > 2;
    if (term.spelling == "a")
      term.isArticle = !isQuoted && isIndefiniteArticle(index, words[0].startsSentence);
    if (term.spelling == "an") term.isArticle = !isAcronym(index);
    if (term.isArticle || (hasClass(index, WordClass::Copula) && !isArticle(index - 1))) continue;
    if (!atom_.empty()) atom_ += '_';
    atom_ += term.spelling;
  }
}

void Phrase::validateProposition(bool isFirstInSentence) const {
  validateCompleteness();
  // As in "2 channels are not valid".
  if (isNegated_ &&
      (isNumeral(getSpelling(0)) || isInClass(getSpelling(0), WordClass::CountWord)) &&
      hasFiniteVerb())
    throwError(0, "counts objects, which 'not' would not negate one by one; join the words with _");
  validateSingleStatement();
  validateAdjuncts(false);
  validateReferences(isFirstInSentence);
}

void Phrase::validateAction(bool isDescriptive) const {
  validateSingleStatement();
  validateAdjuncts(isDescriptive);
  validateAdverbs();
}

std::string_view Phrase::getSpelling(std::size_t index) const {
  return index < terms_.size() ? terms_[index].spelling : std::string_view();
}

bool Phrase::hasClass(std::size_t index, WordClass wordClass) const {
  return isInClass(getSpelling(index), wordClass);
}

bool Phrase::isArticle(std::size_t index) const {
  return index < terms_.size() && terms_[index].isArticle;
}

// In doubt "a" is a name and stays in the atom, since dropping it could merge two atoms.
bool Phrase::isIndefiniteArticle(std::size_t index, bool startsSentence) const {
  const std::string_view next = getSpelling(index + 1);
  if (next.empty() || isArticle(index + 1) || hasClass(index + 1, WordClass::Auxiliary) ||
      hasClass(index + 1, WordClass::Preposition) || isThirdPersonVerb(next)) {
    return false;
  }
  if (index + 2 == terms_.size() && (hasSuffixS(next) || endsWithState())) return false;
  if (index == 0 && startsSentence) return true;
  if (terms_[index].sourceSpan == "A" && hasLowerCaseLetter(terms_[index + 1].sourceSpan))
    return false;
  const std::string_view previous = getSpelling(index - 1);
  return index == 0 || role_ == PhraseRole::Action || hasSuffixS(previous) ||
         isPastParticiple(previous) || previous.ends_with("ing") ||
         hasClass(index - 1, WordClass::Preposition) || hasClass(index - 1, WordClass::Auxiliary) ||
         hasClass(index - 1, WordClass::Verb);
}

// As "AN" is in "the an sensor" and "sensor AN fails".
bool Phrase::isAcronym(std::size_t index) const {
  return isArticle(index - 1) ||
         (terms_[index].sourceSpan == "AN" &&
          std::ranges::any_of(terms_, hasLowerCaseLetter, &Term::sourceSpan));
}

std::size_t Phrase::countContentWords() const {
  std::size_t end = terms_.size();
  while (end > 1 && (isNumeral(getSpelling(end - 1)) || getSpelling(end - 1).size() == 1)) --end;
  return static_cast<std::size_t>(
      std::ranges::count(terms_ | std::views::take(end), false, &Term::isArticle));
}

bool Phrase::isFiniteVerb(std::size_t index) const {
  if (index == 0 || isArticle(index - 1)) return false;
  if (hasClass(index, WordClass::Auxiliary)) return terms_[index].sourceSpan != "CAN";  // the bus
  if (hasClass(index - 1, WordClass::Preposition)) return false;
  const std::string_view word = getSpelling(index);
  const bool hasParticle =
      index + 2 == terms_.size() && hasClass(index + 1, WordClass::Preposition);
  return isThirdPersonVerb(word) || (hasSuffixS(word) && (isArticle(index + 1) || hasParticle)) ||
         (hasClass(index, WordClass::Verb) && hasSuffixS(getSpelling(index - 1)));
}

bool Phrase::hasFiniteVerb() const {
  return std::ranges::any_of(std::views::iota(0UZ, terms_.size()),
                             [&](std::size_t index) { return isFiniteVerb(index); });
}

bool Phrase::endsWithState() const {
  return isStateWord(terms_.back().spelling);
}

// As in "and holds the lever", "or partly open" and "or in reverse".
bool Phrase::lacksSubject() const {
  const std::string_view first = getSpelling(0);
  if (terms_.size() == 1 || hasClass(1, WordClass::Auxiliary)) return false;
  return isThirdPersonVerb(first) || (hasSuffixS(first) && isArticle(1)) ||
         (first.ends_with("ly") && !hasFiniteVerb()) || hasClass(0, WordClass::DegreeAdverb) ||
         hasClass(0, WordClass::Preposition) ||
         (hasClass(0, WordClass::Auxiliary) && terms_[0].sourceSpan != "CAN");
}

bool Phrase::isStatement() const {
  return !lacksSubject() &&
         (hasFiniteVerb() || (startsWithArticle() && terms_.size() > 2 && endsWithState()));
}

bool Phrase::isNounPhrase() const {
  return startsWithArticle() && !isStatement() &&
         (terms_.size() == 2 || !hasSuffixS(terms_.back().spelling));
}

bool Phrase::canCoordinateWith(const Phrase& right) const {
  const std::string_view last = terms_.back().spelling;
  if (isStatement() && right.isStatement()) {
    // In "the front brakes and the rear brakes are hot", the apparent verb is a noun.
    const auto repeated = std::ranges::find(right.terms_, last, &Term::spelling);
    return !hasSuffixS(last) || repeated == right.terms_.end() ||
           !right.hasClass(static_cast<std::size_t>(repeated - right.terms_.begin()) + 1,
                           WordClass::Auxiliary);
  }
  // With no recognised verb on one side, the two must be parallel in form.
  if (startsWithArticle() != right.startsWithArticle() || right.lacksSubject() ||
      countContentWords() != right.countContentWords()) {
    return false;
  }
  if (countContentWords() == 1) return true;
  // As in "receiving a lock or unlock command".
  if (!startsWithArticle() && isArticle(terms_.size() - 2)) return false;
  return hasSuffixS(last) == hasSuffixS(right.terms_.back().spelling) &&
         endsWithState() == right.endsWithState() &&
         (hasFiniteVerb() == right.hasFiniteVerb() || (hasSuffixS(last) && terms_.size() <= 3));
}

void Phrase::validateCompleteness() const {
  const std::size_t last = terms_.size() - 1;
  if (atom_.empty())
    throwError(0, "names no atom, since articles, 'is' and 'are' are omitted; put it in quotes");
  if (role_ != PhraseRole::Action && hasClass(0, WordClass::Copula))
    throwError(0, "has no subject; repeat it, as in 'the door is open and the door is not locked'");
  if (isArticle(last) || hasClass(last, WordClass::Copula))
    throwError(last,
               "ends the phrase and would be omitted; write the phrase in full, or in quotes");
  if (role_ == PhraseRole::Proposition && isNumeral(atom_)) {
    throwError(0, std::format("is a number, not a proposition; {}", kComparisonAdvice));
  }
}

// Two requirements with different antecedents would get the same atom.
void Phrase::validateReferences(bool isFirstInSentence) const {
  for (std::size_t index = 0; index < terms_.size(); ++index) {
    const bool isPronoun = hasClass(index, WordClass::Pronoun) && terms_[index].sourceSpan != "IT";
    const bool isAnaphoric =
        index == 0
            ? !isFirstInSentence && (isPronoun || hasClass(index, WordClass::AnaphoricDeterminer))
            : isPronoun;
    if (isAnaphoric)
      throwError(index, "refers to another phrase; repeat the noun, as in 'the pump'");
  }
}

void Phrase::validateSingleStatement() const {
  bool hasVerb = role_ != PhraseRole::Proposition;
  for (std::size_t index = 0; index < terms_.size(); ++index) {
    // As in "shall lock as the car moves". An article in the verb's own object does not count.
    const bool followsNewSubject =
        index > 3 && isThirdPersonVerb(getSpelling(index)) && isArticle(index - 2) &&
        !isFiniteVerb(index - 3) &&
        (getSpelling(index - 3) == "as" || !hasClass(index - 3, WordClass::Preposition));
    if (hasVerb && (hasClass(index, WordClass::Copula) || followsNewSubject)) {
      throwError(
          index,
          "is the verb of a second statement; separate the statements, as in 'when P, the S shall "
          "R' or 'P and Q'");
    }
    // In "a job arrives in a queue the user is not viewing", "not" negates the second statement.
    const bool hasComplement =
        isArticle(index + 1) || (isNegated_ && isThirdPersonVerb(getSpelling(index)) &&
                                 hasClass(index + 1, WordClass::Preposition));
    hasVerb =
        hasVerb || hasClass(index, WordClass::Copula) || (isFiniteVerb(index) && hasComplement);
  }
}

// Words before the subject, as in "at night the lamp shall glow", are a condition.
void Phrase::validateSubject(bool isFirstInSentence) const {
  if (terms_.size() > 1 && hasClass(0, WordClass::Preposition)) throwError(0, kAdjunctCause);
  for (std::size_t index = 1; index < terms_.size(); ++index) {
    // As in "opening a file shall fail".
    const bool followsGerund = index == 1 && getSpelling(0).ends_with("ing") &&
                               !hasClass(0, WordClass::ConditionalParticiple);
    if (isArticle(index) && !followsGerund && getSpelling(index - 1) != "all" &&
        !hasClass(index - 1, WordClass::Preposition))
      throwError(0, kAdjunctCause);
  }
  validateProposition(isFirstInSentence);
  validateAdverbs();
}

// As in "is in night mode", "while in flight" and "shall turn on heating".
bool Phrase::isPredicatePreposition(std::size_t index) const {
  if (index == 0) {
    return role_ == PhraseRole::Proposition && !hasFiniteVerb() &&
           std::ranges::none_of(terms_ | std::views::drop(2), &Term::isArticle);
  }
  const std::string_view word = getSpelling(index);
  return hasClass(index - 1, WordClass::Auxiliary) || hasClass(index - 1, WordClass::LinkingVerb) ||
         (index == 1 && hasClass(0, WordClass::ParticleVerb) &&
          (word == "on" || (word == "in" && isArticle(2))));
}

bool Phrase::hasCircumstanceObject(std::size_t index) const {
  const std::size_t end = std::min(terms_.size(), index + 1 + kMaxObjectWordCount);
  for (std::size_t noun = index + 1; noun < end && !hasClass(noun, WordClass::Preposition);
       ++noun) {
    std::string_view word = getSpelling(noun);
    if (hasSuffixS(word)) word.remove_suffix(1);
    // A noun before another only modifies it, as in "in the error log".
    const bool isHead = noun + 1 == terms_.size() || isArticle(noun + 1) ||
                        hasClass(noun + 1, WordClass::Preposition) || isFiniteVerb(noun + 1) ||
                        (!isArticle(index + 1) && word != "error") || word == "mode" ||
                        word == "state";
    if (isHead && isInClass(word, WordClass::CircumstanceNoun)) return true;
    // As in "for three clicks".
    if (role_ == PhraseRole::Action && getSpelling(index) == "for" &&
        hasClass(index + 1, WordClass::CountWord) && isInClass(word, WordClass::StimulusNoun))
      return true;
    // As in "on a key press".
    if (role_ == PhraseRole::Action && noun + 1 == terms_.size() && getSpelling(index) == "on" &&
        getSpelling(index + 1) != "the" &&
        (hasClass(noun, WordClass::StimulusNoun) || hasClass(noun, WordClass::PhaseNoun)))
      return true;
  }
  return false;
}

bool Phrase::startsAdjunct(std::size_t index, bool isDescriptive) const {
  const std::string_view word = getSpelling(index);
  if (hasClass(index, WordClass::ConditionalParticiple)) {
    return !isArticle(index - 1) && !hasClass(index - 1, WordClass::Auxiliary) &&
           !hasClass(index - 1, WordClass::LinkingVerb) &&
           !hasClass(index + 1, WordClass::Auxiliary);
  }
  if (role_ == PhraseRole::Action) {
    // As "On" is in "shall set the Stop On Error Flag".
    const bool isInName = index > 1 && !startsWithUpperCase(terms_[0].sourceSpan) &&
                          hasLowerCaseLetter(terms_[index].sourceSpan) &&
                          std::ranges::all_of(std::span(terms_).subspan(index - 1, 3),
                                              startsWithUpperCase, &Term::sourceSpan);
    return !isInName && startsActionAdjunct(index, isDescriptive);
  }
  const bool isAdjunctPreposition = hasClass(index, WordClass::AdjunctPreposition);
  if (!isAdjunctPreposition && word != "for" && word != "by" && word != "with") return false;
  if (isArticle(index - 1) || hasClass(index + 1, WordClass::Auxiliary) ||
      isPredicatePreposition(index)) {
    return false;
  }
  if (index == 0) return true;
  if (role_ == PhraseRole::Proposition)
    return !isComparativePreposition(word) && hasCircumstanceObject(index);
  if (hasCircumstanceObject(index)) return true;
  if (word == "with") return endsWithState();
  // In a subject, a definite object is a location, as in "the lamp on the mast".
  const bool isLocation = getSpelling(index + 1) == "the" ||
                          hasClass(index + 1, WordClass::AnaphoricDeterminer) ||
                          (word != "on" && word != "at" && isArticle(index + 1));
  return isAdjunctPreposition && !isLocation;
}

// Where the action has a condition or describes the system, only these phrases may be another.
bool Phrase::startsCircumstance(std::size_t index) const {
  const std::string_view word = getSpelling(index);
  if (getSpelling(index - 1) == "based") return false;
  return hasCircumstanceObject(index) && !hasClass(0, WordClass::CapabilityVerb) &&
         (!hasClass(0, WordClass::LocativeVerb) ||
          (word == "on" && (hasClass(terms_.size() - 1, WordClass::PhaseNoun) ||
                            terms_.back().spelling == "success"))) &&
         (word != "in" || (terms_.back().spelling == "mode" && !hasClass(0, WordClass::ModeVerb)));
}

// Any prepositional phrase may be a condition, as in "stop at the red light", unless it is a
// direction or the verb requires it.
bool Phrase::startsActionAdjunct(std::size_t index, bool isDescriptive) const {
  const std::string_view word = getSpelling(index);
  if (word == "from") return !isDescriptive && isNumeral(getSpelling(index + 1));
  if (!hasClass(index, WordClass::Preposition) && word != "pending") return false;
  // As in "at 10 Hz" and "at a minimum rate of 10 Hz".
  const bool isFrequency =
      word == "at" &&
      (getSpelling(index + 1).ends_with("hz") || getSpelling(index + 2).ends_with("hz") ||
       (isArticle(index + 1) && terms_.back().spelling.ends_with("hz")));
  if (hasClass(index, WordClass::ObjectPreposition) || isArticle(index - 1) || isFrequency ||
      isPredicatePreposition(index)) {
    return false;
  }
  const bool isAdjunctPreposition = hasClass(index, WordClass::AdjunctPreposition);
  if (isDescriptive) return isAdjunctPreposition && startsCircumstance(index);
  if (getSpelling(index - 1) == "based") return hasCircumstanceObject(index);
  // After an object, these state a means or a purpose.
  if (index > 1 && !isAdjunctPreposition && word != "pending" && word != "near")
    return hasCircumstanceObject(index) || (word == "with" && endsWithState());
  const bool isLocation = hasClass(0, WordClass::LocativeVerb) &&
                          (word == "in" || (word == "on" && getSpelling(index + 1) == "the"));
  const bool isBound =
      hasClass(0, WordClass::DurativeVerb) && (isComparativePreposition(word) || word == "under");
  return (!isLocation && !isBound) || hasCircumstanceObject(index);
}

// After an article the word is an adjective, as in "an early warning", and so is "fast" in "enable
// fast charging".
void Phrase::validateAdverbs() const {
  for (std::size_t index = 0; index < terms_.size(); ++index) {
    const std::string_view word = getSpelling(index);
    const bool isDirection =
        word == "directly" && hasClass(index + 1, WordClass::ObjectPreposition);
    if (!hasClass(index, WordClass::RestrictiveAdverb) || isArticle(index - 1) || isDirection)
      continue;
    const bool isInAction = role_ == PhraseRole::Action;
    const bool endsConstituent =
        index + 1 == terms_.size() || hasClass(index + 1, WordClass::Preposition);
    if ((index > 0 && endsConstituent) || (isInAction && (index == 0 || word.ends_with("ly")))) {
      throwError(index,
                 "may be a time or a restriction, which an atom would hide; write 'when P, the S "
                 "shall immediately R' or 'when P, the S shall R within 3 steps', or join the "
                 "words with _ if they are part of a name");
    }
  }
}

void Phrase::validateAdjuncts(bool isDescriptive) const {
  const std::size_t last = terms_.size() - 1;
  for (std::size_t index = 0; index < last; ++index) {
    if (startsAdjunct(index, isDescriptive)) throwError(index, kAdjunctCause);
  }
  if (role_ != PhraseRole::Action) return;
  for (const std::size_t index : {0UZ, last}) {
    // "Newest first" is the order of a list.
    if ((getSpelling(index) == "first" || getSpelling(index) == "last") &&
        !getSpelling(index - 1).ends_with("est"))
      throwError(index, "states an order or a duration; write 'P precedes Q' or 'P for 3 steps'");
  }
}

void Phrase::throwError(std::size_t index, std::string_view cause) const {
  const std::string_view span(terms_[index].sourceSpan.begin(), terms_.back().sourceSpan.end());
  throw text::InputError(std::format("'{}' {}", text::abbreviateText(span), cause), input_, span);
}

}  // namespace tactus::detail::english
