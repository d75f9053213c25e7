#include "logic/ambiguous_words.hpp"

#include <algorithm>
#include <utility>

#include "logic/words.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::logic {

void AmbiguousWords::add(const std::string& word, std::string_view source) {
  const std::vector<WordSplit> splits = listWordSplits(word, logic_);
  if (splits.empty()) return;
  for (const WordSplit& split : splits) {
    if (split.hasConstant()) throw text::InputError(describeAmbiguity(split), text_, source);
    for (std::string& atom : split.listRelatedAtoms())
      wordIndexByAtom_.try_emplace(std::move(atom), words_.size());
  }
  words_.push_back({word, source});
}

void AmbiguousWords::rejectAmbiguousAtom(std::string_view atom) const {
  if (empty()) return;
  const auto entry = wordIndexByAtom_.find(std::string(atom));
  if (entry == wordIndexByAtom_.end()) return;
  const Word& word = words_[entry->second];
  for (const WordSplit& split : listWordSplits(word.name, logic_)) {
    if (std::ranges::contains(split.listRelatedAtoms(), atom))
      throw text::InputError(describeAmbiguity(split), text_, word.source);
  }
}

}  // namespace tactus::detail::logic
