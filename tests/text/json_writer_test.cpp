#include "text/json_writer.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "helpers/property.hpp"

namespace tactus::detail::test {
namespace {

TEST(JsonWriter, AnotherParserReadsBackEveryString) {
  checkProperty(300, [] {
    std::string text;
    for (std::size_t count = generateBelow(8); count > 0; --count)
      text +=
          generateElement<std::string>({"a", "\"", "\\", "\n", {'\0'}, "\x7F", "é", "😀", "\xFF"});
    text::JsonWriter json;
    json.writeString(text);
    const std::string replaced =
        nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    require(nlohmann::json::parse(json.takeText()) == nlohmann::json::parse(replaced), text);
  });
}

TEST(JsonWriter, TextMayBeTakenInParts) {
  text::JsonWriter json;
  json.beginObject();
  json.writeMember("rows", std::vector<std::vector<int>>{{-1, 2}, {}});
  EXPECT_EQ(json.takeText(), R"({"rows":[[-1,2],[]])");
  json.writeKey("count").writeNumber("123456789012345678901234567890");
  json.endObject();
  EXPECT_EQ(json.takeText(), R"(,"count":123456789012345678901234567890})");
}

TEST(JsonWriter, AnInlineValueTakesOneLineOfAnIndentedText) {
  text::JsonWriter json(text::JsonWriter::Layout::Indented);
  json.beginArray();
  json.writeInline([](text::JsonWriter& line) { line.write(std::vector<bool>{true, false}); });
  json.endArray();
  EXPECT_EQ(json.takeText(), "[\n  [true,false]\n]");
}

}  // namespace
}  // namespace tactus::detail::test
