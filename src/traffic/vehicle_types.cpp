#include "traffic/vehicle_types.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <format>
#include <span>
#include <system_error>

#include "text/utf8.hpp"
#include "traffic/sumo_config.hpp"

namespace tactus::detail::traffic {
namespace {

struct DefaultLength {
  std::string_view name;
  int millimetres;
};

constexpr Coord kPassengerCarLength = 5 * kUnit;

// By `vClass`, with the deprecated names, as in SUMO's `getDefaultVehicleLength`.
constexpr auto kClassLengths = std::to_array<DefaultLength>({
    {"passenger", 5000},
    {"private", 5000},
    {"ignoring", 5000},
    {"authority", 5000},
    {"public_authority", 5000},
    {"army", 5000},
    {"public_army", 5000},
    {"vip", 5000},
    {"hov", 5000},
    {"taxi", 5000},
    {"evehicle", 5000},
    {"cable_car", 5000},
    {"custom1", 5000},
    {"custom2", 5000},
    {"pedestrian", 215},
    {"wheelchair", 500},
    {"drone", 500},
    {"scooter", 1200},
    {"bicycle", 1600},
    {"moped", 2100},
    {"motorcycle", 2200},
    {"container", 6096},
    {"delivery", 6500},
    {"emergency", 6500},
    {"public_emergency", 6500},
    {"truck", 7100},
    {"transport", 7100},
    {"bus", 12'000},
    {"public_transport", 12'000},
    {"coach", 14'000},
    {"trailer", 16'500},
    {"ship", 17'000},
    {"tram", 22'000},
    {"lightrail", 22'000},
    {"aircraft", 72'700},
    {"rail_urban", 109'500},
    {"cityrail", 109'500},
    {"subway", 109'500},
    {"rail", 135'000},
    {"rail_slow", 135'000},
    {"rail_electric", 200'000},
    {"rail_fast", 200'000},
});

constexpr auto kBuiltInTypeLengths = std::to_array<DefaultLength>({
    {"DEFAULT_VEHTYPE", 5000},
    {"DEFAULT_TAXITYPE", 5000},
    {"DEFAULT_BIKETYPE", 1600},
    {"DEFAULT_PEDTYPE", 215},
    {"DEFAULT_RAILTYPE", 135'000},
});

std::optional<Coord> findDefaultLength(std::span<const DefaultLength> table,
                                       std::string_view name) {
  const auto entry = std::ranges::find(table, name, &DefaultLength::name);
  if (entry == table.end()) return std::nullopt;
  return entry->millimetres * (kUnit / 1000);
}

// SUMO renames the type of a vehicle to TYPE@VEHICLE when it modifies one of its parameters.
std::string_view removeVehicleSuffix(std::string_view type, const XmlElement& vehicle) {
  if (!type.contains('@')) return type;
  const std::string suffix = std::format("@{}", vehicle.getAttribute("id"));
  return type.substr(0, type.ends_with(suffix) ? type.size() - suffix.size() : type.rfind('@'));
}

}  // namespace

std::vector<std::string> VehicleTypes::readDefinitions(
    const std::string& path, const std::function<void(const XmlElement&)>& onElement,
    base::Budget& budget) {
  std::error_code error;
  const std::string canonicalPath = std::filesystem::canonical(path, error);
  if (!canonicalPaths_.insert(error ? path : canonicalPath).second) return {};
  std::vector<std::string> includedFiles;
  const auto onStart = [&](const XmlElement& element) {
    onElement(element);
    if (element.getName() == "vType") defineType(element);
    if (element.getName() == "include")
      includedFiles.push_back(resolveFileReference(path, element.getAttribute("href")));
  };
  readXml(path, {.onStart = onStart}, budget);
  return includedFiles;
}

void VehicleTypes::defineType(const XmlElement& element) {
  const bool hasLength = element.findAttribute("length").has_value();
  // A reference to another type has no class of its own to take a default from.
  if (!hasLength && element.findAttribute("refId")) return;
  const std::string_view type = element.getAttribute("id");
  const std::string_view vehicleClass = element.findAttribute("vClass").value_or("passenger");
  const std::optional<Coord> length = hasLength ? element.getPositiveDecimal("length")
                                                : findDefaultLength(kClassLengths, vehicleClass);
  if (!length)
    element.throwError(std::format("unknown vClass '{}'; give vType '{}' a length attribute",
                                   text::abbreviateText(vehicleClass), text::abbreviateText(type)));
  const TypeId id = definedTypes_.intern(type);
  if (!lengths_.contains(id)) lengths_.add(*length);
  if (lengths_[id] != *length)
    element.throwError(std::format("vType '{}' has length {} here, but {} in an earlier definition",
                                   text::abbreviateText(type), formatCoord(*length),
                                   formatCoord(lengths_[id])));
}

Coord VehicleTypes::resolveLength(const XmlElement& vehicle) {
  if (canonicalPaths_.empty() && fallbackLength_) return *fallbackLength_;
  const std::string_view type = vehicle.findAttribute("type").value_or("");
  if (const std::optional<TypeId> id = definedTypes_.find(type)) return lengths_[*id];
  const std::string_view baseType = removeVehicleSuffix(type, vehicle);
  if (const std::optional<TypeId> id = definedTypes_.find(baseType)) return lengths_[*id];
  return resolveUndefinedType(baseType, vehicle);
}

Coord VehicleTypes::resolveUndefinedType(std::string_view type, const XmlElement& vehicle) {
  const std::optional<Coord> builtInLength = findDefaultLength(kBuiltInTypeLengths, type);
  if (!canonicalPaths_.empty()) {
    if (builtInLength) return *builtInLength;
    if (fallbackLength_) return *fallbackLength_;
    if (type.empty() && lengths_.size() == 0) return kPassengerCarLength;
    throwMissingLength(vehicle, type.empty()
                                    ? "<vehicle> has no attribute 'type', so its length is unknown"
                                    : std::format("no vType gives the length of type '{}'",
                                                  text::abbreviateText(type)));
  }
  if (!type.empty() && !std::ranges::contains(seenTypes_, type)) {
    if (!seenTypes_.empty() &&
        (!builtInLength || !findDefaultLength(kBuiltInTypeLengths, seenTypes_[0]))) {
      std::string names;
      for (const std::string& seen : seenTypes_)
        names += std::format("'{}', ", text::abbreviateText(seen));
      throwMissingLength(
          vehicle, std::format("the recording has several vehicle types ({}'{}') and no lengths",
                               names, text::abbreviateText(type)));
    }
    seenTypes_.emplace_back(type);
  }
  return builtInLength.value_or(kPassengerCarLength);
}

void VehicleTypes::throwMissingLength(const XmlElement& vehicle, std::string_view cause) {
  isLengthMissing_ = true;
  vehicle.throwError(std::format(
      "{}; give the files that define the vehicle types, or one car length for all undefined types",
      cause));
}

}  // namespace tactus::detail::traffic
