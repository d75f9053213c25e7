// Reads steps whose values have keys, as in JSON Lines. Keys match as the columns of a table do.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "monitor/trace_reader.hpp"
#include "tactus/monitor.hpp"

namespace tactus::detail::monitor {

inline constexpr std::size_t kMaxKeyBytes = 1024;

class KeyedReader : public TraceReader {
 public:
  KeyedReader(StepDecoder& decoder, NameCallback onName);

  // Reads `values` as the next line. Throws `InputError`.
  void readStep(const StepValues& values, StepBlock& block);

 protected:
  struct KeyRole {
    std::optional<logic::AtomId> column;
    bool isTime = false;
  };

  [[nodiscard]] bool hasFirstKeys() const { return hasFirstKeys_; }
  // `keys` are in Unicode normalization form C.
  void readFirstKeys(const std::vector<std::string>& keys);
  KeyRole findRole(const std::string& writtenKey);
  void readValue(const KeyRole& role, std::string_view value) {
    if (role.column) decoder_->readCell(*role.column, value);
    if (role.isTime) decoder_->readTime(value);
  }

 private:
  base::IdVector<logic::AtomId, std::string> keysByColumn_;
  base::HashMap<std::string, KeyRole> rolesByKey_;
  std::optional<std::string> timeKey_;
  bool hasFirstKeys_ = false;
};

std::unique_ptr<KeyedReader> makeJsonLinesReader(StepDecoder& decoder, NameCallback onName);

}  // namespace tactus::detail::monitor
