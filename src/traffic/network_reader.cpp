// Reads the edges, lanes and connections of a SUMO network (.net.xml).
#include <cstddef>
#include <format>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "text/utf8.hpp"
#include "traffic/network.hpp"
#include "traffic/xml_reader.hpp"

namespace tactus::detail::traffic {
namespace {

// `direction` is SUMO's `dir`: "s" is straight, and "t" and "T" are U-turns.
void addLink(LaneLinks& links, LaneId lane, std::string_view direction) {
  links.lanes.push_back(lane);
  if (direction == "t" || direction == "T" || links.isMainStraight) return;
  links.isMainStraight = direction == "s";
  if (!links.mainLane || links.isMainStraight) links.mainLane = lane;
}

constexpr Coord kDefaultLaneWidth = 32 * kUnit / 10;

// `text` is a list of "x,y" or "x,y,z", separated by spaces. Empty if it is malformed.
std::vector<Point> parseShape(std::string_view text) {
  std::vector<Point> shape;
  for (const auto part : std::views::split(text, ' ')) {
    const std::string_view coordinates(part);
    const std::size_t comma = coordinates.find(',');
    if (comma == std::string_view::npos) return {};
    const std::string_view rest = coordinates.substr(comma + 1);
    const std::optional<Point> point =
        parsePoint(coordinates.substr(0, comma), rest.substr(0, rest.find(',')));
    if (!point) return {};
    shape.push_back(*point);
  }
  return shape;
}

class NetworkReader {
 public:
  explicit NetworkReader(bool usesInternalLanes) : usesInternalLanes_(usesInternalLanes) {}

  void readElement(const XmlElement& element) {
    const std::string_view name = element.getName();
    if (name == "net") {
      const std::string_view value = element.findAttribute("lefthand").value_or("");
      network_.isLeftHand = value == "true" || value == "1";
    }
    if (name == "edge") readEdge(element);
    if (name == "lane" && edge_) readLane(*edge_, element);
    if (name == "connection") readConnection(element);
    if (name == "neigh")
      element.throwError(
          "<neigh> lets vehicles overtake in the opposite lane, but all traffic on an MLSL road "
          "has one direction; build the network without <neigh> and opposites.guess, and run SUMO "
          "again");
  }

  Network takeNetwork() { return std::move(network_); }

 private:
  void readEdge(const XmlElement& element) {
    edge_ = network_.edgeNames.intern(element.getAttribute("id"));
    network_.edgeLanes.getOrGrow(*edge_);
    const std::string_view function = element.findAttribute("function").value_or("");
    if (function == "crossing" || function == "walkingarea" ||
        (function == "internal" && !usesInternalLanes_))
      unusedEdges_.insert(*edge_);
  }

  void readLane(EdgeId edge, const XmlElement& element) {
    const int index = static_cast<int>(network_.edgeLanes[edge].size());
    const std::string_view id = element.getAttribute("id");
    const std::optional<LaneName> name = parseLaneName(id);
    if (!name || name->edge != network_.edgeNames[edge] || name->index != index)
      element.throwError(std::format("expected lane '{}_{}', found '{}'",
                                     text::abbreviateText(network_.edgeNames[edge]), index,
                                     text::abbreviateText(id)));
    const Coord width =
        element.findAttribute("width") ? element.getDecimal("width") : kDefaultLaneWidth;
    network_.edgeLanes[edge].push_back(
        network_.lanes.add({edge, index, element.getPositiveDecimal("length"),
                            toMetres(width > 0 ? width : kDefaultLaneWidth),
                            parseShape(element.findAttribute("shape").value_or(""))}));
  }

  [[nodiscard]] LaneId getLane(const XmlElement& connection, std::string_view id) const {
    const std::optional<LaneName> name = parseLaneName(id);
    const std::optional<LaneId> lane = name ? network_.findLane(*name) : std::nullopt;
    if (!lane)
      connection.throwError(
          std::format("<connection> refers to the undefined lane '{}'", text::abbreviateText(id)));
    return *lane;
  }

  void readConnection(const XmlElement& element) {
    const auto getEndpoint = [&](std::string_view edge, std::string_view index) {
      return getLane(element,
                     std::format("{}_{}", element.getAttribute(edge), element.getAttribute(index)));
    };
    const std::string_view via = element.findAttribute("via").value_or("");
    const LaneId from = getEndpoint("from", "fromLane");
    const LaneId to =
        usesInternalLanes_ && !via.empty() ? getLane(element, via) : getEndpoint("to", "toLane");
    if (unusedEdges_.contains(network_.lanes[from].edge) ||
        unusedEdges_.contains(network_.lanes[to].edge))
      return;
    const std::string_view direction = element.findAttribute("dir").value_or("s");
    addLink(network_.lanes[from].successors, to, direction);
    addLink(network_.lanes[to].predecessors, from, direction);
  }

  bool usesInternalLanes_;
  Network network_;
  std::optional<EdgeId> edge_;
  base::HashSet<EdgeId> unusedEdges_;  // no vehicle drives on them
};

}  // namespace

std::optional<Point> parsePoint(std::string_view x, std::string_view y) {
  const std::optional<Coord> exactX = parseDecimal(x);
  const std::optional<Coord> exactY = parseDecimal(y);
  if (!exactX || !exactY) return std::nullopt;
  return Point{toMetres(*exactX), toMetres(*exactY)};
}

Network readNetwork(const std::string& path, bool usesInternalLanes, base::Budget& budget) {
  NetworkReader reader(usesInternalLanes);
  readXml(path,
          {.expectedRoot = "net",
           .onStart = [&](const XmlElement& element) { reader.readElement(element); }},
          budget);
  return reader.takeNetwork();
}

}  // namespace tactus::detail::traffic
