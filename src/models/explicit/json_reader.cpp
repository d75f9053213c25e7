// Reads the JSON format of docs/check.md from SAX events, without building a document tree.
#include <algorithm>
#include <array>
#include <charconv>
#include <format>
#include <nlohmann/json.hpp>
#include <utility>

#include "models/explicit/json_model.hpp"
#include "models/explicit/model_builder.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::models {
namespace {

enum class Section : std::uint8_t {
  States,
  Transitions,
  Initial,
  Labels,
  Atoms,
  Agents,
  Indistinguishable,
  Fairness,
  Version
};

struct SectionFormat {
  std::string_view key;
  std::string_view nesting;  // the brackets around its names, outermost first
  std::string_view example;
};

// In the order of `Section`. A transition may also end with an object.
constexpr auto kSectionFormats = std::to_array<SectionFormat>({
    {"states", "[", R"(["s0", "s1"])"},
    {"transitions", "[[", R"([["s0", "s1"], ["s1", "s0", {"a": "go"}]])"},
    {"initial", "[", R"(["s0"])"},
    {"labels", "{[", R"({"s0": ["p", "q"]})"},
    {"atoms", "[", R"(["p", "q"])"},
    {"agents", "[", R"(["a", "b"])"},
    {"indistinguishable", "{[[", R"({"a": [["s0", "s1"]]})"},
    {"fairness", "[", R"(["p"])"},
    {"version", "", "1"},
});

// Whether the library's `cause` says that a value starts where a container could have ended.
bool followsMissingComma(std::string_view cause) {
  return (cause.contains(" literal; ") || cause.contains("'['; ") || cause.contains("'{'; ")) &&
         (cause.ends_with("expected ']'") || cause.ends_with("expected '}'"));
}

// A SAX handler. nlohmann/json prescribes the names of its event methods.
class JsonModelReader {
 public:
  JsonModelReader(JsonStream& stream, base::Budget& budget)
      : stream_(stream),
        builder_([this](std::string_view name) { return getTokenLocation(name); }, budget) {}

  bool string(std::string& text) { return readName(text); }
  bool number_unsigned(std::uint64_t number) { return readNumber(number); }
  bool number_integer(std::int64_t number) { return readNumber(number); }
  bool number_float(double /*number*/, const std::string& /*text*/) {
    return throwStructureError();
  }
  bool boolean(bool /*value*/) { return throwStructureError(); }
  bool null() { return throwStructureError(); }
  bool binary(nlohmann::json::binary_t& /*bytes*/) { return throwStructureError(); }
  bool start_array(std::size_t /*size*/) { return openContainer('['); }
  bool start_object(std::size_t /*size*/) { return openContainer('{'); }
  bool end_object() { return closeContainer(); }

  bool end_array() {
    if (section_ == Section::Transitions && depth_ == 3) {
      if (itemCount_ < 2) throwStructureError();
      if (!agentActions_.empty()) builder_.setTransitionGuard(agentActions_);
    }
    return closeContainer();
  }

  bool key(std::string& text) {
    if (depth_ == 1) {
      beginSection(text);
    } else if (section_ == Section::Labels) {
      state_ = builder_.internState(text);
    } else {
      agent_ =
          section_ == Section::Transitions ? internNextAgent(text) : builder_.declareAgent(text);
    }
    return true;
  }

  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) {
    // The library's text is "[id] CAUSE" or "[id] parse error at PLACE: syntax error ... - CAUSE".
    std::string_view cause = error.what();
    for (const std::string_view delimiter : {"] ", " - "}) {
      if (const std::size_t offset = cause.find(delimiter); offset != std::string_view::npos)
        cause.remove_prefix(offset + delimiter.size());
    }
    cause = cause.substr(0, cause.find("; last read"));
    std::string_view advice;
    if (cause.contains("UTF-8")) advice = "; save it as UTF-8";
    if (followsMissingComma(cause)) advice = "; a comma is probably missing before it";
    throw text::InputError(std::format("this is not valid JSON: {}{}", cause, advice),
                           getTokenLocation(""));
  }

  ExplicitModel buildModel(bool stutter) {
    for (const Section required : {Section::States, Section::Transitions}) {
      if (isSectionSeen_.at(static_cast<std::size_t>(required))) continue;
      throw text::InputError(std::format("the model needs \"{}\"", getSectionFormat(required).key),
                             getTokenLocation(""));
    }
    return builder_.build(stutter);
  }

 private:
  static const SectionFormat& getSectionFormat(Section section) {
    return kSectionFormats.at(static_cast<std::size_t>(section));
  }

  // The stream has just passed the name's closing quotation mark.
  text::SourceLocation getTokenLocation(std::string_view name) {
    text::SourceLocation location = stream_.getLocation();
    const std::size_t length = name.empty() ? 0 : text::countCharacters(name) + 1;
    location.column = location.column > length ? location.column - length : 1;
    return location;
  }

  [[noreturn]] bool throwStructureError() {
    const SectionFormat& format = getSectionFormat(section_);
    throw text::InputError(
        depth_ == 0 ? R"(a model is an object with "states" and "transitions")"
                    : std::format("expected \"{}\" to look like {}", format.key, format.example),
        getTokenLocation(""));
  }

  void beginSection(std::string_view key) {
    const auto format = std::ranges::find_if(
        kSectionFormats, [&](const SectionFormat& known) { return known.key == key; });
    if (format == kSectionFormats.end()) {
      const auto getKey = [](std::size_t i) { return kSectionFormats.at(i).key; };
      throw text::InputError(text::formatUnknownName("key", key, kSectionFormats.size(), getKey),
                             getTokenLocation(key));
    }
    const auto index = static_cast<std::size_t>(format - kSectionFormats.begin());
    if (std::exchange(isSectionSeen_.at(index), true)) {
      throw text::InputError(std::format("the key \"{}\" is given twice", key),
                             getTokenLocation(key));
    }
    section_ = static_cast<Section>(index);
    sourceName_.clear();
    if (section_ == Section::Initial) builder_.expectInitialStates();
  }

  bool openContainer(char bracket) {
    const std::string_view nesting = getSectionFormat(section_).nesting;
    const bool startsActions = section_ == Section::Transitions && depth_ == 3 && itemCount_++ == 2;
    char expected = '{';
    if (depth_ > 0 && !startsActions)
      expected = depth_ <= nesting.size() ? nesting[depth_ - 1] : '\0';
    if (bracket != expected) throwStructureError();
    ++depth_;
    if (section_ == Section::Transitions && depth_ == 3) {
      itemCount_ = 0;
      agentActions_.clear();
    }
    if (section_ == Section::Indistinguishable && depth_ == 4) builder_.beginClass(agent_);
    return true;
  }

  bool closeContainer() {
    --depth_;
    return true;
  }

  bool readName(std::string_view text) {
    if (depth_ <= getSectionFormat(section_).nesting.size()) throwStructureError();
    switch (section_) {
      case Section::States: builder_.declareState(text); break;
      case Section::Transitions: readTransitionItem(text); break;
      case Section::Initial: builder_.addInitialState(builder_.internState(text)); break;
      case Section::Labels: builder_.addLabel(state_, text); break;
      case Section::Atoms: builder_.internAtom(text); break;
      case Section::Agents: builder_.declareAgent(text); break;
      case Section::Indistinguishable: builder_.addToClass(agent_, text); break;
      case Section::Fairness: builder_.addFairness(text); break;
      case Section::Version:
        if (text == "1") break;
        throw text::InputError(
            std::format("the model has version {}, and this Tactus reads version 1",
                        text::abbreviateText(text)),
            getTokenLocation(""));
    }
    return true;
  }

  template <class Integer>
  bool readNumber(Integer number) {
    std::array<char, sizeof("-9223372036854775808")> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    return readName({digits.data(), end});
  }

  // Transitions usually name the same agents in the same order, which saves normalising and
  // hashing.
  logic::AgentId internNextAgent(const std::string& name) {
    if (agentActions_.size() == previousAgents_.size())
      previousAgents_.emplace_back(name, builder_.internAgent(name));
    auto& previous = previousAgents_[agentActions_.size()];
    if (previous.first != name) previous = {name, builder_.internAgent(name)};
    return previous.second;
  }

  void readTransitionItem(std::string_view text) {
    if (depth_ == 4) return agentActions_.push_back({agent_, builder_.internAction(text)});
    if (++itemCount_ > 2) throwStructureError();
    if (itemCount_ == 2) {
      builder_.beginTransition(state_, text);
    } else if (text != sourceName_ || text.empty()) {  // transitions are usually grouped by source
      sourceName_ = text;
      state_ = builder_.internState(text);
    }
  }

  JsonStream& stream_;
  ModelBuilder builder_;
  std::array<bool, kSectionFormats.size()> isSectionSeen_{};
  Section section_ = Section::States;
  std::size_t depth_ = 0;  // number of open brackets
  ModelState state_ = {};
  logic::AgentId agent_ = {};
  // The parts of the current transition.
  std::string sourceName_;
  std::vector<std::pair<std::string, logic::AgentId>> previousAgents_;  // by index in a transition
  std::vector<AgentAction> agentActions_;
  std::size_t itemCount_ = 0;
};

}  // namespace

ExplicitModel readJsonModel(ByteSource source, bool stutter, base::Budget& budget) {
  JsonStream stream(std::move(source), budget);
  JsonModelReader reader(stream, budget);
  nlohmann::json::sax_parse(stream.getIterator(), stream.getIterator(), &reader);
  return reader.buildModel(stutter);
}

}  // namespace tactus::detail::models
