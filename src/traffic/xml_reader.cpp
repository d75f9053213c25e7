#include "traffic/xml_reader.hpp"

#include <expat.h>

#include <cstddef>
#include <exception>
#include <format>
#include <memory>
#include <new>
#include <utility>

#include "text/input_error.hpp"
#include "text/utf8.hpp"
#include "traffic/gzip_reader.hpp"

namespace tactus::detail::traffic {
namespace {

constexpr std::size_t kMaxTagBytes = std::size_t{1} << 20U;
constexpr std::size_t kMaxElementDepth = 100;

[[noreturn]] void throwXmlError(XML_Parser parser, std::string message) {
  throw text::InputError(std::move(message),
                         text::SourceLocation{XML_GetCurrentLineNumber(parser),
                                              XML_GetCurrentColumnNumber(parser) + 1});
}

class XmlReader {
 public:
  explicit XmlReader(const XmlHandlers& handlers)
      : parser_(XML_ParserCreate(nullptr), XML_ParserFree), handlers_(handlers) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* name, const char** attributes) {
          runCallback(self, [&](XmlReader& reader) { reader.startElement(name, attributes); });
        },
        [](void* self, const char* name) {
          runCallback(self, [&](XmlReader& reader) { reader.endElement(name); });
        });
    XML_SetCommentHandler(parser_.get(), [](void* self, const char* text) {
      runCallback(self, [&](const XmlReader& reader) {
        if (reader.handlers_.onComment) reader.handlers_.onComment(text);
      });
    });
    if (!handlers.onText) return;
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
      runCallback(self, [&](const XmlReader& reader) {
        reader.handlers_.onText({text, static_cast<std::size_t>(size)});
      });
    });
  }

  void parseChunk(std::string_view chunk, bool isFinal) {
    XML_Parser parser = parser_.get();
    if (bytesSinceTag_ > kMaxTagBytes)
      throwXmlError(parser,
                    std::format("a tag or comment is longer than {} MiB", kMaxTagBytes >> 20U));
    bytesSinceTag_ += chunk.size();
    if (XML_Parse(parser, chunk.data(), static_cast<int>(chunk.size()), isFinal ? 1 : 0) ==
        XML_STATUS_OK)
      return;
    if (exception_) std::rethrow_exception(exception_);
    throwXmlError(parser, isFinal && depth_ > 0
                              ? "the file is truncated: it ends inside its root element"
                              : std::format("this is not XML: {}",
                                            XML_ErrorString(XML_GetErrorCode(parser))));
  }

 private:
  // An exception must not unwind through Expat.
  template <class Callback>
  static void runCallback(void* self, Callback callback) {
    XmlReader& reader = *static_cast<XmlReader*>(self);
    try {
      if (!reader.exception_) callback(reader);
    } catch (...) {
      reader.exception_ = std::current_exception();
      XML_StopParser(reader.parser_.get(), XML_FALSE);
    }
  }

  void startElement(std::string_view name, const char** attributes) {
    const XmlElement element(parser_.get(), name, attributes);
    bytesSinceTag_ = 0;
    if (++depth_ > kMaxElementDepth)
      element.throwError(text::formatNestingError("this", kMaxElementDepth));
    if (depth_ == 1 && !handlers_.expectedRoot.empty() && name != handlers_.expectedRoot)
      element.throwError(std::format("expected the root element <{}>, found <{}>",
                                     handlers_.expectedRoot, text::abbreviateText(name)));
    handlers_.onStart(element);
  }

  void endElement(std::string_view name) {
    bytesSinceTag_ = 0;
    --depth_;
    if (handlers_.onEnd) handlers_.onEnd(name);
  }

  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_;
  const XmlHandlers& handlers_;
  std::exception_ptr exception_;
  std::size_t depth_ = 0;
  std::size_t bytesSinceTag_ = 0;
};

}  // namespace

std::string_view XmlElement::getAttribute(std::string_view name) const {
  const std::optional<std::string_view> value = findAttribute(name);
  if (!value) throwError(std::format("<{}> has no attribute '{}'", name_, name));
  return *value;
}

Coord XmlElement::getDecimal(std::string_view name) const {
  const std::string_view text = getAttribute(name);
  const std::optional<Coord> value = parseDecimal(text);
  if (!value)
    throwError(
        std::format("expected a decimal for '{}', found '{}'", name, text::abbreviateText(text)));
  return *value;
}

Coord XmlElement::getPositiveDecimal(std::string_view name) const {
  const Coord value = getDecimal(name);
  if (value <= 0)
    throwError(std::format("'{}' must be positive, found {}", name, formatCoord(value)));
  return value;
}

void XmlElement::throwError(std::string message) const {
  throwXmlError(parser_, std::move(message));
}

void readXml(const std::string& path, const XmlHandlers& handlers, base::Budget& budget) {
  XmlReader reader(handlers);
  readUncompressed(path, budget, [&](std::string_view chunk) { reader.parseChunk(chunk, false); });
  reader.parseChunk("", true);
}

}  // namespace tactus::detail::traffic
