// The length of each vehicle type in a recording, from SUMO's `vType` elements and its defaults.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "base/interning.hpp"
#include "traffic/number.hpp"
#include "traffic/xml_reader.hpp"

namespace tactus::detail::traffic {

class VehicleTypes {
 public:
  // `fallbackLength` is for types that no file defines. With no file, that is every type.
  explicit VehicleTypes(std::optional<Coord> fallbackLength) : fallbackLength_(fallbackLength) {}

  // Adds the types of a route or additional file, and returns the paths of the files that it
  // includes. Reads each file once, and passes each element to `onElement`. Throws `InputError`.
  std::vector<std::string> readDefinitions(const std::string& path,
                                           const std::function<void(const XmlElement&)>& onElement,
                                           base::Budget& budget);

  // For a <vehicle> of a recording. Throws `InputError` if the length is unknown.
  Coord resolveLength(const XmlElement& vehicle);
  [[nodiscard]] bool isLengthMissing() const { return isLengthMissing_; }

 private:
  enum class TypeId : std::uint32_t {};

  void defineType(const XmlElement& element);
  Coord resolveUndefinedType(std::string_view type, const XmlElement& vehicle);
  [[noreturn]] void throwMissingLength(const XmlElement& vehicle, std::string_view cause);

  std::optional<Coord> fallbackLength_;
  std::set<std::string> canonicalPaths_;  // of the files that were read
  base::NameTable<TypeId> definedTypes_;
  base::IdVector<TypeId, Coord> lengths_;
  // Without definitions: the types seen so far, which are either all built in or only one.
  std::vector<std::string> seenTypes_;
  bool isLengthMissing_ = false;
};

}  // namespace tactus::detail::traffic
