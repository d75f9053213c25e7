// The unquoted atoms of a formula that also read as operators and other atoms, as `FD` reads as
// `F D`. Such a word is an error as soon as one of those other atoms is known to exist.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/interning.hpp"
#include "logic/syntax.hpp"

namespace tactus::detail::logic {

class AmbiguousWords {
 public:
  AmbiguousWords() = default;
  // `text` contains the formula, and must outlive this object.
  AmbiguousWords(std::string_view text, Logic logic) : text_(text), logic_(logic) {}

  // `source` is the view into the text at which the atom `word` is written.
  void add(const std::string& word, std::string_view source);

  // Throws `InputError`, located in the formula, if a word splits into operators and `atom`.
  void rejectAmbiguousAtom(std::string_view atom) const;

  [[nodiscard]] bool empty() const { return words_.empty(); }

 private:
  struct Word {
    std::string name;
    std::string_view source;
  };

  std::string_view text_;
  Logic logic_ = Logic::Linear;
  std::vector<Word> words_;
  base::HashMap<std::string, std::size_t> wordIndexByAtom_;
};

}  // namespace tactus::detail::logic
