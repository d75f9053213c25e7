// The JSON Lines format: each line is an object with the values of one step. A flat object without
// escapes is scanned in place, and any other line goes to RapidJSON.
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <format>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "monitor/keyed_reader.hpp"
#include "monitor/step_decoder.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::monitor {
namespace {

// Collects the scalars of an object. A nested one has a path such as `gps.speed` or `wheel_0`.
// RapidJSON finds the methods by their names.
// NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)
struct JsonFlattener : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonFlattener> {
  struct Container {
    std::size_t pathLength;
    std::optional<std::size_t> nextIndex;  // of an array
  };

  std::vector<std::string> paths;
  std::vector<std::optional<std::string>> values;
  std::vector<Container> containers;
  std::string path;

  void startValue() {
    if (containers.empty()) return;
    auto& [pathLength, nextIndex] = containers.back();
    if (nextIndex)
      path.replace(pathLength, std::string::npos, "_" + std::to_string((*nextIndex)++));
  }
  bool addValue(std::optional<std::string> value) {
    startValue();
    if (path.size() > kMaxKeyBytes) return true;
    paths.push_back(text::normalizeUnicode(path));
    values.push_back(std::move(value));
    return true;
  }
  bool startContainer(std::optional<std::size_t> firstIndex) {
    // A scalar of the formula with this path is an error.
    if (!containers.empty()) addValue(firstIndex ? "[...]" : "{...}");
    containers.push_back({path.size(), firstIndex});
    return true;
  }

  bool Null() { return addValue(std::nullopt); }
  bool Bool(bool value) { return addValue(value ? "true" : "false"); }
  bool String(const char* text, rapidjson::SizeType size, bool /*isCopy*/) {
    return addValue(std::string(text, size));
  }
  bool Key(const char* text, rapidjson::SizeType size, bool /*isCopy*/) {
    path.resize(containers.back().pathLength);
    path.append(containers.size() > 1 ? "." : "").append(text, size);
    return true;
  }
  bool StartObject() { return startContainer(std::nullopt); }
  bool StartArray() { return startContainer(0); }
  bool EndObject(rapidjson::SizeType /*size*/) {
    containers.pop_back();
    return true;
  }
  bool EndArray(rapidjson::SizeType size) { return EndObject(size); }
};
// NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

const char* skipJsonBlanks(const char* cursor) {
  while (*cursor == ' ' || *cursor == '\t') ++cursor;
  return cursor;
}

// `cursor` is at an opening quotation mark. Returns the closing one, or null after an escape.
const char* findPlainStringEnd(const char* cursor) {
  for (++cursor; *cursor != '"'; ++cursor) {
    if (*cursor == '\\' || text::isLineEnd(*cursor)) return nullptr;
  }
  return cursor;
}

// The end of a number or a literal.
const char* findJsonTokenEnd(const char* cursor) {
  if (std::memcmp(cursor, "false", 5) == 0) return cursor + 5;
  if (std::memcmp(cursor, "true", 4) == 0 || std::memcmp(cursor, "null", 4) == 0) return cursor + 4;
  while ((*cursor >= '0' && *cursor <= '9') || *cursor == '.' || *cursor == '-' || *cursor == '+' ||
         *cursor == 'e' || *cursor == 'E')
    ++cursor;
  return cursor;
}

class JsonLinesReader : public KeyedReader {
 public:
  using KeyedReader::KeyedReader;

  void finish(std::string_view /*unread*/) const override {}

 private:
  // The text from the end of the previous value, or the start of the line, up to a value.
  struct MemberPrefix {
    std::string text;  // with padding
    std::size_t length = 0;
    KeyRole role;
    std::optional<logic::AtomId> truthColumn;

    // It reads at most a word beyond the line.
    [[nodiscard]] bool matches(const char* cursor) const {
      for (std::size_t i = 0;; i += sizeof(StepBlock::Word)) {
        const StepBlock::Word difference = text::loadBytes<StepBlock::Word>(cursor + i) ^
                                           text::loadBytes<StepBlock::Word>(&text[i]);
        if (length - i <= sizeof(StepBlock::Word))
          return difference << 8 * (sizeof(StepBlock::Word) - (length - i)) == 0;
        if (difference != 0) return false;
      }
    }
  };

  const char* readRecord(const char* start, const char* end, StepBlock& block) override {
    const char* lineEnd = skipJsonBlanks(start);
    if (text::isLineEnd(*lineEnd)) return lineEnd;
    location_ = start;
    try {
      lineEnd = hasFirstKeys() ? scanFlatObject(start) : nullptr;
      if (lineEnd == nullptr) {
        lineEnd = std::find_if(start, end, text::isLineEnd);
        parseObject({start, lineEnd});
      }
      location_ = start;
      decoder_->finishRow(block);
    } catch (const text::InputError& error) {
      rethrowAt(error, start, location_);
    }
    return lineEnd;
  }

  // Returns the line end, or null if the line has another form.
  const char* scanFlatObject(const char* cursor) {
    for (std::size_t index = 0;; ++index) {
      if ((index >= prefixes_.size() || !prefixes_[index].matches(cursor)) &&
          !cachePrefix(cursor, index))
        return nullptr;
      cursor = scanValue(cursor + prefixes_[index].length, prefixes_[index]);
      if (cursor == nullptr) return nullptr;
      const char* const delimiter = skipJsonBlanks(cursor);
      if (*delimiter != '}') continue;
      cursor = skipJsonBlanks(delimiter + 1);
      return text::isLineEnd(*cursor) ? cursor : nullptr;
    }
  }

  // Returns the end of the value, or null.
  const char* scanValue(const char* start, const MemberPrefix& member) {
    location_ = start;
    const bool isString = *start == '"';
    const char* const end = isString ? findPlainStringEnd(start) : findJsonTokenEnd(start);
    if (end == nullptr || end == start) return nullptr;
    if (member.truthColumn && (*start == 't' || *start == 'f')) {
      decoder_->setTruthValue(*member.truthColumn, *start == 't');
    } else if (*start != 'n') {
      readValue(member.role, {isString ? start + 1 : start, end});
    }
    return isString ? end + 1 : end;
  }

  bool cachePrefix(const char* start, std::size_t index) {
    const char* const delimiter = skipJsonBlanks(start);
    if (*delimiter != (index == 0 ? '{' : ',')) return false;
    const char* const key = skipJsonBlanks(delimiter + 1);
    const char* const keyEnd = *key == '"' ? findPlainStringEnd(key) : nullptr;
    const char* const colon = keyEnd == nullptr ? nullptr : skipJsonBlanks(keyEnd + 1);
    if (colon == nullptr || *colon != ':') return false;
    prefixes_.resize(std::max(prefixes_.size(), index + 1));
    MemberPrefix& prefix = prefixes_[index];
    prefix.role = findRole(std::string(key + 1, keyEnd));
    const std::optional<logic::AtomId> column = prefix.role.column;
    prefix.truthColumn = column && !decoder_->getColumn(*column).type ? column : std::nullopt;
    prefix.length = prefix.text.assign(start, skipJsonBlanks(colon + 1)).size();
    prefix.text.append(kPadding, '\0');
    return true;
  }

  void parseObject(std::string_view line) {
    location_ = skipJsonBlanks(line.data());
    if (*location_ != '{')
      throw text::InputError(R"(expected one JSON object on each line, such as {"brake": true})");
    const std::string terminatedLine(line);
    rapidjson::StringStream stream(terminatedLine.c_str());
    JsonFlattener object;
    constexpr unsigned kFlags = rapidjson::kParseIterativeFlag |
                                rapidjson::kParseNumbersAsStringsFlag |
                                rapidjson::kParseNanAndInfFlag;
    if (const auto result = rapidjson::Reader().Parse<kFlags>(stream, object); result.IsError()) {
      location_ = line.data() + std::min(result.Offset(), line.size());
      throw text::InputError(std::format("this line is not one JSON object: {}",
                                         rapidjson::GetParseError_En(result.Code())));
    }
    if (!hasFirstKeys()) readFirstKeys(object.paths);
    for (std::size_t i = 0; i < object.paths.size(); ++i) {
      const KeyRole role = findRole(object.paths[i]);
      if (const std::optional<std::string>& value = object.values[i]) readValue(role, *value);
    }
  }

  std::vector<MemberPrefix> prefixes_;  // of the last line with so many members
  const char* location_ = nullptr;      // of an error in the current line
};

}  // namespace

std::unique_ptr<KeyedReader> makeJsonLinesReader(StepDecoder& decoder, NameCallback onName) {
  return std::make_unique<JsonLinesReader>(decoder, std::move(onName));
}

}  // namespace tactus::detail::monitor
