// The parts of speech that phrase validation needs. Function words are closed classes. The lists of
// verbs and states are incomplete, so an unlisted word gets the default reading or a rejection.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tactus::detail::english {

enum class WordClass : std::uint8_t {
  Copula,     // is, are
  Auxiliary,  // any finite auxiliary verb, including the copulas
  Preposition,
  AdjunctPreposition,     // may introduce a condition, as in "on failure"
  ConditionalParticiple,  // "given", "provided"
  CircumstanceNoun,       // makes a prepositional phrase a condition or a time
  Pronoun,                // "it"
  AnaphoricDeterminer,    // "its", "this"
  DegreeAdverb,           // "half", "almost"
  StateAdjective,         // "open", "idle"
  RestrictiveAdverb,      // may state a time or a circumstance, as "fast" does
  Verb,                   // base form
  IrregularParticiple,    // "sent"
  LinkingVerb,            // takes a prepositional phrase as its predicate
  DurativeVerb,           // "remain"
  ProhibitiveVerb,        // "inhibit", which also lasts
  RegulatingVerb,         // "limit", which also lasts
  ObjectPreposition,      // introduces a direction or an object, as "to" does
  ParticleVerb,           // "turn" in "turn on"
  LocativeVerb,           // takes a location with "in"
  Determiner,             // "the", "its", "all"
  ActionVerb,             // a base form that is rarely a noun
  NounOrVerb,             // "log", "display"
  IntransitiveVerb,       // is complete without an object
  CapabilityVerb,         // describes the system rather than an occurrence, as "provide" does
  ComplementVerb,         // takes a clause, as in "check if P"
  MannerParticiple,       // "preserving" in "while preserving the state"
  ModeVerb,               // "operate" in "operate in safe mode"
  EventNoun,              // "startup"
  StimulusNoun,           // "request", which triggers the action whose subject it is
  ObservationVerb,        // needs no trigger, as "monitor" does
  DurationNoun,           // "timeout"
  CountWord,              // "several"
  PhaseNoun,              // an interval in which something is done once, as "startup" is
  UncommonVerb,           // as `ActionVerb`, but does not separate two actions
  ReactionVerb,           // needs a trigger, as "abort" does
  ActivityVerb,           // may go on throughout an interval, as "display" does
  OutputVerb,             // determines the level of an output, as "show" and "disable" do
  PropertyVerb,           // "support"
  RejectingVerb,          // "refuse"
  ControlVerb,            // takes an infinitive, as in "allow the user to stop"
  ListingVerb,            // often has a list of objects, as "display" has
  AttributiveVerb,        // may describe a noun, as in "retry options"
  ObjectlessVerb,         // "expire"
  StateParticiple,        // "enabled"
  StativeVerb,            // describes a state in a condition, as "contain" does
};

// `word` must be in lower case.
[[nodiscard]] bool isInClass(std::string_view word, WordClass wordClass);

[[nodiscard]] bool startsWithUpperCase(std::string_view sourceText);
// Whether `word` has the suffix of a plural or of a third-person verb.
[[nodiscard]] bool hasSuffixS(std::string_view word);
[[nodiscard]] bool isPastParticiple(std::string_view word);
[[nodiscard]] bool isArticleWord(std::string_view word);
// Whether `word` is a past participle or a `WordClass::StateAdjective`.
[[nodiscard]] bool isStateWord(std::string_view word);
// Whether `word` is the base form of a known verb that is rarely a noun or an adjective.
[[nodiscard]] bool isUnambiguousVerb(std::string_view word);
// The third-person form of the base form `verb`.
[[nodiscard]] std::string conjugateVerb(std::string_view verb);
[[nodiscard]] bool isThirdPersonForm(std::string_view word, WordClass verbClass);
// Whether `word` is the third-person form of a `WordClass::Verb`.
[[nodiscard]] bool isThirdPersonVerb(std::string_view word);

}  // namespace tactus::detail::english
