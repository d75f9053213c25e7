#include "text/json_writer.hpp"

#include <rapidjson/prettywriter.h>
#include <rapidjson/writer.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "text/utf8.hpp"

namespace tactus::detail::text {
namespace {

std::string replaceInvalidUtf8(std::string_view text) {
  std::string valid;
  while (!text.empty()) {
    const auto [code, bytes] = decodeFirstCharacter(text);
    valid += code ? text.substr(0, bytes) : "\uFFFD";
    text.remove_prefix(bytes);
  }
  return valid;
}

}  // namespace

struct JsonWriter::State {
  // RapidJSON's own buffer does not report a failed allocation.
  struct StringStream {
    using Ch = char;
    void Put(char c) { text += c; }
    void Flush() {}

    std::string text;
  };

  template <class Write>
  void apply(Write write) {
    indented ? write(*indented) : write(oneLine);
  }

  StringStream stream;
  rapidjson::Writer<StringStream> oneLine{stream};
  std::optional<rapidjson::PrettyWriter<StringStream>> indented;
};

JsonWriter::JsonWriter(Layout layout) : state_(std::make_unique<State>()) {
  if (layout == Layout::Indented) state_->indented.emplace(state_->stream).SetIndent(' ', 2);
}

JsonWriter::~JsonWriter() = default;

void JsonWriter::beginObject() {
  state_->apply([](auto& writer) { writer.StartObject(); });
}

void JsonWriter::endObject() {
  state_->apply([](auto& writer) { writer.EndObject(); });
}

void JsonWriter::beginArray() {
  state_->apply([](auto& writer) { writer.StartArray(); });
}

void JsonWriter::endArray() {
  state_->apply([](auto& writer) { writer.EndArray(); });
}

JsonWriter& JsonWriter::writeKey(std::string_view key) {
  writeString(key);
  return *this;
}

void JsonWriter::writeString(std::string_view text) {
  std::string valid;
  if (std::ranges::any_of(text, [](unsigned char byte) { return byte >= 0x80; }))
    text = valid = replaceInvalidUtf8(text);
  // RapidJSON asserts that the pointer is not null.
  const char* data = text.empty() ? "" : text.data();
  state_->apply(
      [&](auto& writer) { writer.String(data, static_cast<rapidjson::SizeType>(text.size())); });
}

void JsonWriter::writeBool(bool value) {
  state_->apply([&](auto& writer) { writer.Bool(value); });
}

void JsonWriter::writeNull() {
  state_->apply([](auto& writer) { writer.Null(); });
}

void JsonWriter::writeNumber(std::string_view digits) {
  state_->apply(
      [&](auto& writer) { writer.RawValue(digits.data(), digits.size(), rapidjson::kNumberType); });
}

void JsonWriter::writeDouble(double value) {
  state_->apply([&](auto& writer) { writer.Double(value); });
}

void JsonWriter::writeInline(const std::function<void(JsonWriter&)>& writeValue) {
  if (!state_->indented) return writeValue(*this);
  JsonWriter inner;
  writeValue(inner);
  const std::string text = inner.takeText();
  state_->indented->RawValue(text.data(), text.size(), rapidjson::kArrayType);
}

std::string JsonWriter::takeText() {
  return std::exchange(state_->stream.text, {});
}

}  // namespace tactus::detail::text
