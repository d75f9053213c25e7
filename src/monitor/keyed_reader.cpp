#include "monitor/keyed_reader.hpp"

#include <format>
#include <utility>
#include <variant>

#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::monitor {
namespace {

constexpr std::size_t kMaxCachedKeys = 4096;

}  // namespace

KeyedReader::KeyedReader(StepDecoder& decoder, NameCallback onName)
    : TraceReader(decoder.getColumnNames(), std::move(onName), &decoder),
      keysByColumn_(formulas_.getAtomCount()) {}

void KeyedReader::readStep(const StepValues& values, StepBlock& block) {
  block.markLine(lineNumber_);
  try {
    if (!hasFirstKeys_) {
      std::vector<std::string> keys;
      keys.reserve(values.size());
      for (const auto& entry : values) keys.push_back(text::normalizeUnicode(entry.first));
      readFirstKeys(keys);
    }
    for (const auto& [key, value] : values) {
      readValue(findRole(key),
                std::visit([](const auto& content) { return std::format("{}", content); }, value));
    }
    decoder_->finishRow(block);
  } catch (const text::InputError& error) {
    rethrowAt(error, nullptr, nullptr);
  }
  ++lineNumber_;
}

// As in a header, an exact name takes precedence over one that matches when folded.
void KeyedReader::readFirstKeys(const std::vector<std::string>& keys) {
  hasFirstKeys_ = true;
  if (const auto index = decoder_->selectTimeColumn(keys)) timeKey_ = keys[*index];
  for (const std::string& key : keys) {
    const std::optional<logic::AtomId> column = atoms_.findAtom(key);
    if (column && formulas_.getName(*column) == key) keysByColumn_[*column] = key;
    if (column) reportName(key, column);
  }
}

KeyedReader::KeyRole KeyedReader::findRole(const std::string& writtenKey) {
  if (const auto entry = rolesByKey_.find(writtenKey); entry != rolesByKey_.end())
    return entry->second;
  const std::string key = text::normalizeUnicode(writtenKey);
  KeyRole role{atoms_.findAtom(key), key == timeKey_};
  reportName(key, role.column);
  if (role.column) {
    std::string& boundKey = keysByColumn_[*role.column];
    if (boundKey.empty()) boundKey = key;
    if (boundKey != key && boundKey != formulas_.getName(*role.column)) {
      throw text::InputError(std::format("the keys '{}' and '{}' match one name of the formula",
                                         text::abbreviateText(boundKey),
                                         text::abbreviateText(key)));
    }
    if (boundKey != key) role.column.reset();
  }
  if (rolesByKey_.size() < kMaxCachedKeys && key.size() <= kMaxKeyBytes)
    rolesByKey_.emplace(writtenKey, role);
  return role;
}

}  // namespace tactus::detail::monitor
