// Streams one of SUMO's XML files, plain or gzip, through Expat in constant memory.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/budget.hpp"
#include "traffic/number.hpp"

struct XML_ParserStruct;

namespace tactus::detail::traffic {

// A start tag. It is valid only during the call that receives it.
class XmlElement {
 public:
  XmlElement(XML_ParserStruct* parser, std::string_view name, const char** attributes)
      : parser_(parser), name_(name), attributes_(attributes) {}

  [[nodiscard]] std::string_view getName() const { return name_; }
  [[nodiscard]] std::optional<std::string_view> findAttribute(std::string_view name) const {
    for (const char** attribute = attributes_; *attribute != nullptr; attribute += 2) {
      if (attribute[0][0] == name[0] && attribute[0] == name) return attribute[1];
    }
    return std::nullopt;
  }
  // These throw `InputError` if the attribute is missing or malformed.
  [[nodiscard]] std::string_view getAttribute(std::string_view name) const;
  [[nodiscard]] Coord getDecimal(std::string_view name) const;
  [[nodiscard]] Coord getPositiveDecimal(std::string_view name) const;

  // Throws `InputError` with the location of the tag.
  [[noreturn]] void throwError(std::string message) const;

 private:
  XML_ParserStruct* parser_;
  std::string_view name_;
  const char** attributes_;
};

struct XmlHandlers {
  std::string_view expectedRoot = {};  // empty to accept any root element
  std::function<void(const XmlElement&)> onStart = {};
  std::function<void(std::string_view name)> onEnd = {};
  std::function<void(std::string_view text)> onText = {};  // may receive a text in several parts
  std::function<void(std::string_view text)> onComment = {};
};

// Throws `InputError`, and whatever the handlers throw.
void readXml(const std::string& path, const XmlHandlers& handlers, base::Budget& budget);

}  // namespace tactus::detail::traffic
