// Parses a traffic snapshot in the syntax of mlsl-tool.
#include <format>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "tactus/traffic.hpp"
#include "text/input_error.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"
#include "traffic/road.hpp"

namespace tactus::detail::traffic {
namespace {

class SnapshotParser {
 public:
  SnapshotParser(std::string_view text, base::Budget& budget) : scanner_(text), budget_(budget) {}

  Snapshot parseModel() {
    while (!scanner_.isAtEnd()) {
      budget_.poll();
      if (scanner_.accept("(")) {
        parseOccupation(false);
      } else if (scanner_.accept("[")) {
        parseOccupation(true);
      } else if (!scanner_.accept(",") && !scanner_.accept(";")) {
        parseSetting();
      }
    }
    if (!extent_ || !lanes_)
      scanner_.fail("the model needs its view, as in ext=[0,100] lanes=[1,3]", scanner_.getText());
    const std::optional<CarId> ego = names_.find(ego_);
    if (!ego && !ego_.empty())
      scanner_.fail("ego is an " + text::formatUnknownName("car", ego_, names_), ego_);
    const std::size_t cars = names_.size();
    return {std::move(names_), ego,
            Road({*lanes_, extent_->first, extent_->second}, cars, std::move(occupations_))};
  }

 private:
  void parseSetting() {
    const std::string_view sourceSpan = scanner_.getRemainingText();
    const auto acceptKey = [&](std::string_view key, bool isAlreadySet) {
      if (!scanner_.accept(key)) return false;
      if (isAlreadySet) scanner_.fail(std::format("{} is given twice", key), sourceSpan);
      scanner_.expect("=");
      return true;
    };
    if (acceptKey("ext", extent_.has_value())) {
      extent_ = parseInterval([&] { return takeDecimal(scanner_, "a position"); });
      if (extent_->first > extent_->second)
        scanner_.fail(std::format("ext ends before it starts: {} is less than {}",
                                  formatCoord(extent_->second), formatCoord(extent_->first)),
                      sourceSpan);
    } else if (acceptKey("lanes", lanes_.has_value())) {
      const auto [low, high] = parseInterval([&] { return parseLane(); });
      lanes_ = {low, high};
      if (high < low - 1)
        scanner_.fail(std::format("give the lower lane first, as in lanes=[{},{}]", high, low),
                      sourceSpan);
    } else if (acceptKey("ego", !ego_.empty())) {
      ego_ = parseCarName();
    } else if (scanner_.isNext("<")) {
      scanner_.fail(
          "expected a model, found XML; give floating car data (FCD) as the recording instead",
          scanner_.getRemainingText());
    } else {
      scanner_.failExpecting(
          "ext, lanes, ego, a reservation such as (1,40,5,E) or a claim such as [2,40,5,E]");
    }
  }

  template <class Read>
  auto parseInterval(Read read) -> std::pair<decltype(read()), decltype(read())> {
    scanner_.expect("[");
    const auto first = read();
    scanner_.expect(",");
    const auto second = read();
    scanner_.expect("]");
    return {first, second};
  }

  int parseLane() {
    const int sign = scanner_.accept("-") ? -1 : 1;
    return sign * static_cast<int>(scanner_.takeNumber("the number of a lane", kMaxLane));
  }

  std::string_view parseCarName() {
    const std::string_view word = peekName(scanner_);
    if (word.empty()) scanner_.failExpecting("the name of a car, which starts with a letter");
    return scanner_.take(word.size());
  }

  void parseOccupation(bool isClaim) {
    const int number = parseLane();
    scanner_.expect(",");
    const std::string_view sourceSpan = scanner_.getRemainingText();
    const Coord from = takeDecimal(scanner_, "a position");
    scanner_.expect(",");
    if (scanner_.isNext("-"))
      scanner_.fail("a length cannot be negative", scanner_.getRemainingText());
    const Coord to = from + takeDecimal(scanner_, "a length");
    scanner_.expect(",");
    const CarId car = names_.intern(parseCarName());
    scanner_.expect(isClaim ? "]" : ")");
    if (!firstOccupationIndices_.contains(car)) firstOccupationIndices_.add(occupations_.size());
    occupations_.push_back({from, to, car, number, isClaim});
    const Occupation& first = occupations_[firstOccupationIndices_[car]];
    if (first.from == from && first.to == to) return;
    scanner_.fail(
        std::format("{} was given position {} and length {} before, and a car has only one of each",
                    text::abbreviateText(names_[car]), formatCoord(first.from),
                    formatCoord(first.to - first.from)),
        sourceSpan);
  }

  text::Scanner scanner_;
  base::Budget& budget_;
  std::optional<std::pair<Coord, Coord>> extent_;
  std::optional<Lanes> lanes_;
  std::string_view ego_;
  base::NameTable<CarId> names_;
  base::IdVector<CarId, std::size_t> firstOccupationIndices_;
  std::vector<Occupation> occupations_;
};

}  // namespace

std::string_view peekName(const text::Scanner& scanner) {
  const std::string_view rest = scanner.getRemainingText();
  std::size_t length = scanner.peekWord().size();
  if (length == 0 || (rest[0] >= '0' && rest[0] <= '9')) return {};
  while (rest.substr(length).starts_with('-') &&
         !text::getLeadingIdentifier(rest.substr(length + 1)).empty())
    length += 1 + text::getLeadingIdentifier(rest.substr(length + 1)).size();
  return rest.substr(0, length);
}

Snapshot parseSnapshot(std::string_view text, base::Budget& budget) {
  if (text.size() > kMaxRoadBytes)
    throw text::InputError(std::format("the model is longer than {} MiB", kMaxRoadBytes >> 20U));
  return SnapshotParser(text, budget).parseModel();
}

}  // namespace tactus::detail::traffic
