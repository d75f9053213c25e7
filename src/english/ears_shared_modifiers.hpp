// Decides which actions of an EARS sentence share a trailing condition or timing. Throws
// `InputError` where readers would disagree.
#pragma once

#include <cstddef>
#include <span>

#include "english/ears_structure.hpp"
#include "english/sentence_context.hpp"

namespace tactus::detail::english {

// Whether `action` starts with `previous` and not with their trigger.
bool isContinuation(const EarsAction& previous, const EarsAction& action);
// In "shall respond to a command within 1 s", the deadline counts from the object.
void addStimulusCondition(EarsAction& action, std::span<const EarsCondition> leadingConditions,
                          const SentenceContext& context);
// A deadline or a condition after the last action applies to those from `firstAction` on, if no
// other has one.
void shareModifiers(EarsStructure& structure, std::size_t firstAction,
                    const SentenceContext& context);

}  // namespace tactus::detail::english
