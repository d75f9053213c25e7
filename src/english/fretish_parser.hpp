// FRETish, the language of NASA's FRET: [scope] [condition] component shall [timing] satisfy P.
#pragma once

#include <string>
#include <string_view>

#include "english/sentence_context.hpp"
#include "logic/requirement.hpp"

namespace tactus::detail::english {

struct FretishSentence {
  logic::Requirement requirement;  // without a name and a line
  std::string meaning;
};

// Whether "satisfy" follows "shall", other than as in "shall satisfy the request".
bool isFretish(std::string_view sentence);

// `sentence` is a view into the context's input. Throws `InputError`.
FretishSentence parseFretish(std::string_view sentence, SentenceContext& context);

}  // namespace tactus::detail::english
