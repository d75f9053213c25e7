// A streaming JSON writer on RapidJSON. Results can be too long and too deep to build as a tree.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>

namespace tactus::detail::text {

class JsonWriter {
 public:
  enum class Layout : std::uint8_t { OneLine, Indented };

  explicit JsonWriter(Layout layout = Layout::OneLine);
  JsonWriter(const JsonWriter&) = delete;
  JsonWriter& operator=(const JsonWriter&) = delete;
  ~JsonWriter();

  void beginObject();
  void endObject();
  void beginArray();
  void endArray();
  JsonWriter& writeKey(std::string_view key);

  // Bytes that are not UTF-8, as in a file name, become U+FFFD.
  void writeString(std::string_view text);
  void writeBool(bool value);
  void writeNull();
  // `digits` is a number in JSON's syntax, of any size.
  void writeNumber(std::string_view digits);
  void writeDouble(double value);
  // Writes the one value of `writeValue` without line breaks, whatever the layout.
  void writeInline(const std::function<void(JsonWriter&)>& writeValue);

  // A truth value, number or string, or a range of those.
  template <class Value>
  void write(const Value& value) {
    if constexpr (std::same_as<Value, bool>) {
      writeBool(value);
    } else if constexpr (std::integral<Value>) {
      writeNumber(std::to_string(value));
    } else if constexpr (std::floating_point<Value>) {
      writeDouble(value);
    } else if constexpr (std::is_convertible_v<const Value&, std::string_view>) {
      writeString(value);
    } else {
      writeArray(value, [&](const auto& item) { this->write(item); });
    }
  }

  template <class Value>
  void writeMember(std::string_view key, const Value& value) {
    writeKey(key).write(value);
  }

  template <class Value>
  void writeMemberUnlessEmpty(std::string_view key, const Value& value) {
    if (!value.empty()) writeMember(key, value);
  }

  template <std::ranges::input_range Items, class WriteItem>
  void writeArray(const Items& items, WriteItem writeItem) {
    beginArray();
    for (const auto& item : items) writeItem(item);
    endArray();
  }

  // An array with one object for each item.
  template <std::ranges::input_range Items, class WriteMembers>
  void writeObjects(const Items& items, WriteMembers writeMembers) {
    writeArray(items, [&](const auto& item) {
      beginObject();
      writeMembers(item);
      endObject();
    });
  }

  // The text since the last call. Writing may continue afterwards.
  std::string takeText();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tactus::detail::text
