#include "english/fret_export.hpp"

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

#include "base/ids.hpp"
#include "english/fretish_parser.hpp"
#include "logic/decimal.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::english {
namespace {

// Older versions write a type as an array of one string.
std::string getStringMember(const nlohmann::json& object, const char* key) {
  const auto member = object.find(key);
  if (member == object.end()) return "";
  const nlohmann::json& value = member->is_array() && !member->empty() ? member->front() : *member;
  return value.is_string() ? value.get<std::string>() : "";
}

class FretExportReader {
 public:
  FretExportReader(std::string_view text, logic::FormulaManager& formulas, base::Budget& budget)
      : text_(text), budget_(budget), context_{formulas, text, declarations_} {}

  RequirementFile read() {
    const nlohmann::json root = parseJson();
    const nlohmann::json& requirements =
        root.contains("requirements") ? root["requirements"] : root;
    if (!requirements.is_array())
      throw text::InputError("expected FRET's export, with an array of 'requirements'", text_, 0UZ);
    for (const nlohmann::json& requirement : requirements) {
      for (std::string_view rest = getSentence(requirement); !rest.empty();) {
        const std::string_view word = text::getLeadingIdentifier(rest);
        usedWords_.emplace(word);
        rest.remove_prefix(std::max(word.size(), 1UZ));
      }
    }
    if (root.contains("variables") && root["variables"].is_array()) {
      for (const nlohmann::json& variable : root["variables"]) readVariable(variable);
    }
    for (const nlohmann::json& requirement : requirements) readRequirement(requirement);
    if (file_.requirements.empty())
      throw text::InputError("no requirement has a FRETish sentence as its 'fulltext'", text_, 0UZ);
    std::erase_if(inputs_, [&](const std::string& name) { return outputs_.contains(name); });
    if (!inputs_.empty()) file_.inputs = std::move(inputs_);
    file_.mayHaveUnusedNames = true;
    file_.uninterpretedAtoms = std::move(context_.uninterpretedAtoms);
    return std::move(file_);
  }

 private:
  static std::string_view getSentence(const nlohmann::json& requirement) {
    const auto member = requirement.find("fulltext");
    if (member == requirement.end() || !member->is_string()) return {};
    return member->get_ref<const std::string&>();
  }

  [[nodiscard]] nlohmann::json parseJson() const {
    try {
      return nlohmann::json::parse(text_);
    } catch (const nlohmann::json::parse_error& error) {
      throw text::InputError("this is not valid JSON; export the requirements from FRET again",
                             text_, std::min<std::size_t>(error.byte, text_.size() + 1) - 1);
    } catch (const nlohmann::json::exception&) {
      throw text::InputError("a number in this JSON is out of range", text_, 0UZ);
    }
  }

  void readVariable(const nlohmann::json& variable) {
    budget_.poll();
    const std::string name = getStringMember(variable, "variable_name");
    const std::string component = getStringMember(variable, "component_name");
    if (!usedWords_.contains(name) || (!component.empty() && !usedWords_.contains(component)))
      return;
    const std::string role = getStringMember(variable, "idType");
    const std::string type = getStringMember(variable, "dataType");
    if (type == "boolean") declarations_.booleans.insert(name);
    if (type.contains("int")) context_.formulas.declareIntegerSignal(name);
    if (role == "Input") inputs_.push_back(name);
    if (role == "Output") outputs_.insert(name);
    const std::string value =
        getStringMember(variable, role == "Mode" ? "modeRequirement" : "assignment");
    if ((role != "Internal" && role != "Mode") || value.empty()) return;
    std::string_view rest = text::stripLeadingSpaces(value);
    const bool isNumber = logic::takeDecimal(rest) && text::stripLeadingSpaces(rest).empty();
    if (!isNumber || declarations_.constants.try_emplace(name, value).first->second != value) {
      declarations_.constants.erase(name);
      file_.definedSignals.push_back(name);
    }
  }

  void readRequirement(const nlohmann::json& object) {
    budget_.check();
    const std::size_t offset = text_.find("\"fulltext\"", offset_ + 1);
    if (object.contains("fulltext") && offset != std::string_view::npos) {
      line_ += static_cast<std::size_t>(
          std::ranges::count(text_.substr(offset_, offset - offset_), '\n'));
      offset_ = offset;
    }
    std::string name = getStringMember(object, "reqid");
    if (name.empty()) name = std::format("line {}", line_);
    if (const std::size_t count = ++countsByName_[name]; count > 1)
      name += std::format(" ({})", count);
    const std::string_view sentence = text::stripLeadingSpaces(getSentence(object));
    if (sentence.empty() || (!isFretish(sentence) && (sentence[0] == '"' || sentence[0] == '#'))) {
      file_.notes.push_back(text::makePrintable(name) + " has no FRETish sentence, and is omitted");
      return;
    }
    context_.input = sentence;
    try {
      FretishSentence parsed = parseFretish(sentence, context_);
      // This is FRET's own rule.
      if (text::toLowerCase(name).contains("assumption"))
        file_.assumptions.push_back(file_.requirements.size());
      parsed.requirement.name = std::move(name);
      parsed.requirement.line = line_;
      file_.addRequirement(std::move(parsed.requirement), std::move(parsed.meaning));
    } catch (const text::InputError& error) {
      throw text::InputError(std::format("in '{}', at character {}: {}", text::abbreviateText(name),
                                         error.getDiagnostic().column, error.what()),
                             text_, offset_);
    }
  }

  std::string_view text_;
  base::Budget& budget_;
  SignalDeclarations declarations_;
  SentenceContext context_;
  RequirementFile file_;
  base::HashSet<std::string> usedWords_;
  std::vector<std::string> inputs_;
  base::HashSet<std::string> outputs_;
  base::HashMap<std::string, std::size_t> countsByName_;
  std::size_t offset_ = 0;  // of the last key "fulltext"
  std::size_t line_ = 1;
};

}  // namespace

RequirementFile readFretExport(std::string_view text, logic::FormulaManager& formulas,
                               base::Budget& budget) {
  return FretExportReader(text, formulas, budget).read();
}

}  // namespace tactus::detail::english
