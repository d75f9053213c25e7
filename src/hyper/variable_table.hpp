// The variables of a program, or the signals of a circuit, as a formula names them.
//
// A variable consists of words: one, or one for each element of an array. The bits of all words are
// numbered in order, so those of a variable are consecutive.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/ids.hpp"
#include "base/interning.hpp"

namespace tactus::detail::hyper {

enum class VariableId : std::uint32_t {};
enum class WordId : std::uint32_t {};
enum class BitId : std::uint32_t {};
enum class SymbolId : std::uint32_t {};

inline constexpr std::size_t kMaxWidth = 4096;
// A symbolic constant of SMV is this integer plus its id. No integer of SMV is as large.
inline constexpr std::int64_t kFirstSymbolCode = std::int64_t{1} << 62U;

struct VariableTable {
  struct Variable {
    [[nodiscard]] std::size_t getWordCount() const { return elementCount == 0 ? 1 : elementCount; }
    [[nodiscard]] std::size_t getBitCount() const { return width * getWordCount(); }
    [[nodiscard]] WordId getWord(std::size_t index) const {
      return base::toId<WordId>(base::toIndex(firstWord) + index);
    }
    [[nodiscard]] BitId getBit(std::size_t index) const {
      return base::toId<BitId>(base::toIndex(firstBit) + index);
    }

    WordId firstWord;
    BitId firstBit;
    std::size_t width;             // of each word
    std::size_t elementCount = 0;  // 0 unless it is an array
    bool isInteger = false;        // in two's complement, and comparable at any width
    bool isSecretInput = false;    // READH writes it
    bool isHidden = false;         // evidence omits it
  };
  struct Word {
    VariableId variable;
    BitId firstBit;
    std::size_t width;
  };

  // `name` must be new.
  VariableId declareVariable(std::string_view name, std::size_t width,
                             std::size_t elementCount = 0);

  [[nodiscard]] BitId getBit(WordId word, std::size_t bitIndex) const {
    return base::toId<BitId>(base::toIndex(words[word].firstBit) + bitIndex);
  }
  // Within its word.
  [[nodiscard]] std::size_t getBitIndex(BitId bit) const {
    return base::toIndex(bit) - base::toIndex(words[owners[bit]].firstBit);
  }
  [[nodiscard]] VariableId getVariable(BitId bit) const { return words[owners[bit]].variable; }

  base::NameTable<VariableId> names;
  base::IdVector<VariableId, Variable> variables;
  base::IdVector<WordId, Word> words;
  base::IdVector<BitId, WordId> owners;
  base::NameTable<SymbolId> symbols;
};

// The bits of a literal in decimal, or after 0x or 0b, from bit 0 to the highest that is set.
// Returns nullopt if `token` is no such literal, or has more than `kMaxWidth` bits.
std::optional<std::vector<bool>> parseNumberLiteral(std::string_view token);

}  // namespace tactus::detail::hyper
