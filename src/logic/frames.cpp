#include "logic/frames.hpp"

#include <format>
#include <string>
#include <vector>

#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::logic {

FrameClass parseFrameClass(std::string_view name) {
  const std::string lowerCase = text::toLowerCase(name);
  std::vector<std::string_view> names;
  for (const FrameInfo& info : kFrameTable) {
    if (lowerCase == text::toLowerCase(info.name) || lowerCase == text::toLowerCase(info.axioms))
      return static_cast<FrameClass>(names.size());
    names.push_back(info.name);
  }
  throw text::InputError(std::format("unknown frames '{}'; the classes are {}",
                                     text::abbreviateText(name), text::joinStrings(names, ", ")));
}

}  // namespace tactus::detail::logic
