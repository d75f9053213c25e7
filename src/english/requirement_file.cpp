#include "english/requirement_file.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <string>
#include <utility>

#include "base/ids.hpp"
#include "base/interning.hpp"
#include "english/ears_clause.hpp"
#include "english/ears_statement.hpp"
#include "english/fret_export.hpp"
#include "english/fretish_parser.hpp"
#include "english/lexicon.hpp"
#include "english/phrase.hpp"
#include "english/sentence_parser.hpp"
#include "logic/comparison.hpp"
#include "logic/decimal.hpp"
#include "logic/time_bounds.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::english {
namespace {

// An export of FRET is mostly formulas and prose that are not read.
constexpr std::size_t kMaxExportBytes = std::size_t{64} << 20U;

constexpr std::string_view kLabelSuffixCharacters = " _-.0123456789";

// Removes and returns the label of `line`: one word and an optional number, before a colon.
std::string_view takeLabel(std::string_view& line) {
  const std::size_t colonIndex = line.find_first_of(":\"#(,");
  if (colonIndex == std::string_view::npos || line[colonIndex] != ':') return {};
  std::string_view label = line.substr(0, colonIndex);
  label = label.substr(0, label.find_last_not_of(" \t") + 1);
  const std::size_t spaceIndex = label.find_first_of(" \t");
  if (label.empty() ||
      (spaceIndex != std::string_view::npos &&
       label.find_first_not_of(" \t.0123456789", spaceIndex) != std::string_view::npos)) {
    return {};
  }
  line.remove_prefix(colonIndex + 1);
  return label;
}

// As in "- " and "12. ".
std::string_view skipListMarker(std::string_view line) {
  const std::size_t digitCount = std::min(line.find_first_not_of("0123456789"), line.size());
  const std::string_view rest = line.substr(digitCount);
  const bool hasMarker =
      digitCount > 0 ? rest.starts_with(". ") : rest.starts_with("- ") || rest.starts_with("* ");
  return hasMarker ? text::stripLeadingSpaces(rest.substr(1)) : line;
}

std::vector<std::string_view> splitList(std::string_view list) {
  std::vector<std::string_view> items;
  for (const auto part : std::views::split(list.substr(0, list.find('#')), ',')) {
    const std::string_view item = text::stripLeadingSpaces(std::string_view(part));
    if (!item.empty()) items.push_back(item.substr(0, item.find_last_not_of(" \t.;") + 1));
  }
  return items;
}

class RequirementFileReader {
 public:
  RequirementFileReader(std::string_view text, logic::FormulaManager& formulas,
                        base::Budget& budget)
      : text_(text), budget_(budget), context_{formulas, text, declarations_} {}

  RequirementFile read() {
    std::vector<Line> sentences;
    std::size_t lineNumber = 0;
    for (std::string_view rest = text_; !rest.empty();) {
      budget_.poll();
      ++lineNumber;
      std::string_view body = skipListMarker(text::stripLeadingSpaces(text::takeLine(rest)));
      if (body.empty() || body[0] == '#') continue;
      const std::string_view label = takeLabel(body);
      if (!readDeclaration(text::toLowerCase(label), body))
        sentences.push_back({lineNumber, label, body});
    }
    if (sentences.empty())
      throw text::InputError("expected a sentence, such as 'always the door is closed'", text_,
                             text_.size());
    findNumericSignals(sentences);
    for (const Line& line : sentences) readRequirement(line);
    file_.uninterpretedAtoms = std::move(context_.uninterpretedAtoms);
    file_.statementsByAction = std::move(context_.statementsByAction);
    return std::move(file_);
  }

 private:
  struct Line {
    std::size_t number;
    std::string_view label;
    std::string_view sentence;
  };

  // "Input: always x" is a requirement with a label.
  bool readDeclaration(std::string keyword, std::string_view list) {
    if (keyword.ends_with('s')) keyword.pop_back();
    if (keyword == "period") return readPeriod(text::stripLeadingSpaces(list));
    const bool isType = keyword == "integer" || keyword == "real";
    if (!isType && keyword != "input" && keyword != "output" && keyword != "constant") return false;
    if (isFretish(list) ||
        std::ranges::any_of(scanSentence(list, text_), [](const EnglishToken& token) {
          return token.kind == EnglishToken::Kind::Plain && isKeyword(token.spelling);
        }))
      return false;
    std::vector<std::string> names;
    for (const std::string_view item : splitList(list)) {
      if (keyword == "constant") readConstant(item);
      names.emplace_back(item);
      if (!isType) continue;
      declarations_.numbers.insert(convertToName(item));
      if (keyword != "integer") continue;
      context_.formulas.declareIntegerSignal(std::string(item));
      context_.formulas.declareIntegerSignal(convertToName(item));
    }
    if (isType || keyword == "constant") return true;
    std::optional<std::vector<std::string>>& declared =
        keyword == "input" ? file_.inputs : file_.outputs;
    base::append(declared ? *declared : declared.emplace(), names);
    return true;
  }

  bool readPeriod(std::string_view value) {
    if (!startsWithDigit(value)) return false;
    std::string_view rest = value;
    const std::int64_t period = logic::takeDuration(rest).value_or(0);
    if (period == 0 || period > logic::kMaxDuration || file_.period > 0 || !splitList(rest).empty())
      context_.throwError("a file has one positive period with a unit, as in 'period: 100 ms'",
                          value);
    file_.period = period;
    return true;
  }

  void readConstant(std::string_view item) {
    const std::size_t equals = std::min(item.find('='), item.size());
    const std::string_view value =
        text::stripLeadingSpaces(item.substr(std::min(equals + 1, item.size())));
    const std::vector<std::string_view> names = splitList(item.substr(0, equals));
    std::string_view rest = value;
    if (names.empty() || !logic::takeDecimal(rest) || !rest.empty())
      context_.throwError("expected a name and a number, as in 'constants: limit = 50'", item);
    for (const std::string& name : {std::string(names[0]), convertToName(names[0])}) {
      if (declarations_.constants.try_emplace(name, value).first->second != value)
        context_.throwError("this constant already has another value", item);
    }
  }

  // "The speed is 0" is a comparison if any sentence compares the speed, even a later one.
  void findNumericSignals(const std::vector<Line>& sentences) {
    if (std::ranges::none_of(sentences, hasNumericValue, &Line::sentence)) return;
    logic::FormulaManager formulas;
    SentenceContext trial{formulas, text_, declarations_};
    for (const Line& line : sentences) parseLine(line, trial);
    for (const auto& [name, type] : logic::inferSignalTypes(formulas, text_)) {
      if (type == logic::SignalType::Number) declarations_.numbers.insert(name);
    }
  }

  static bool hasNumericValue(std::string_view sentence) {
    const std::string words = text::toLowerCase(sentence);
    for (const std::string_view verb :
         {" is ", " are ", " be ", " not ", "main ", "stay ", "es ", "ins ", "ys "}) {
      for (std::size_t index = words.find(verb); index != std::string::npos;
           index = words.find(verb, index + 1)) {
        const std::string_view next = std::string_view(words).substr(index + verb.size());
        if (startsWithDigit(next) || next.starts_with("zero") || next.starts_with("one"))
          return true;
      }
    }
    return false;
  }

  FretishSentence parseLine(const Line& line, SentenceContext& context) {
    budget_.check();
    if (isFretish(line.sentence)) return parseFretish(line.sentence, context);
    return {parseSentence(line.sentence, context), ""};
  }

  // `label` is in lower case. "assumption_log" may name a requirement about a log.
  static bool isAssumptionLabel(std::string_view label) {
    const std::string_view word = label.substr(0, label.find_first_of(kLabelSuffixCharacters));
    return word == "assume" ||
           (word == "assumption" &&
            label.find_first_not_of(kLabelSuffixCharacters, word.size()) == std::string_view::npos);
  }

  void readRequirement(const Line& line) {
    const std::string keyword = text::toLowerCase(line.label);
    if (isKeyword(keyword) || isUnsupportedWord(keyword)) {
      context_.throwError(std::format("'{}:' would be a label; leave the colon out",
                                      text::abbreviateText(line.label)),
                          line.label);
    }
    auto [requirement, meaning] = parseLine(line, context_);
    requirement.line = line.number;
    requirement.name =
        line.label.empty() ? std::format("line {}", line.number) : std::string(line.label);
    if (keyword == "assume") requirement.name += std::format(" (line {})", line.number);
    if (const auto [entry, isNew] =
            linesByName_.try_emplace(text::normalizeUnicode(requirement.name), line.number);
        !isNew && !line.label.empty()) {
      context_.throwError(std::format("line {} already has the label '{}'", entry->second,
                                      text::abbreviateText(line.label)),
                          line.label);
    }
    if (isAssumptionLabel(keyword)) {
      file_.assumptions.push_back(file_.requirements.size());
    } else if (keyword.contains("assum")) {
      context_.notes.emplace_back(
          "this is a requirement; an assumption has a label such as 'assume 1'");
    }
    for (const std::string& note : std::exchange(context_.notes, {}))
      file_.notes.push_back(std::format("{}: {}", text::abbreviateText(requirement.name), note));
    file_.addRequirement(std::move(requirement), std::move(meaning));
  }

  std::string_view text_;
  base::Budget& budget_;
  SignalDeclarations declarations_;
  SentenceContext context_;
  RequirementFile file_;
  base::HashMap<std::string, std::size_t> linesByName_;
};

bool startsWithJson(std::string_view text) {
  text = text::stripLeadingSpaces(text);
  if (text.starts_with('[')) text = text::stripLeadingSpaces(text.substr(1));
  return text.starts_with('{') || text.starts_with(']');
}

}  // namespace

void RequirementFile::addRequirement(logic::Requirement requirement, std::string meaning) {
  requirements.push_back(std::move(requirement));
  meanings.push_back(std::move(meaning));
}

RequirementFile readRequirementFile(std::string_view text, logic::FormulaManager& formulas,
                                    base::Budget& budget) {
  text = text::stripByteOrderMark(text);
  const bool isExport = startsWithJson(text);
  const std::size_t maxBytes = isExport ? kMaxExportBytes : kMaxEnglishBytes;
  if (text.size() > maxBytes)
    throw text::InputError(std::format("the requirements are longer than {} MiB", maxBytes >> 20U));
  RequirementFile file = isExport ? readFretExport(text, formulas, budget)
                                  : RequirementFileReader(text, formulas, budget).read();
  logic::inferSignalTypes(formulas, text);
  base::makeSet(file.uninterpretedAtoms);
  return file;
}

std::vector<logic::Requirement> parseRequirements(std::string_view text,
                                                  logic::FormulaManager& formulas,
                                                  base::Budget& budget) {
  RequirementFile file = readRequirementFile(text, formulas, budget);
  if (file.uninterpretedAtoms.empty()) return std::move(file.requirements);
  throw text::InputError(std::format(
      "'{}' is not a linear comparison, so it can be translated but not evaluated; replace it by "
      "a signal",
      text::abbreviateText(formulas.getName(file.uninterpretedAtoms[0]))));
}

std::string convertToName(std::string_view phrase) {
  const std::vector<EnglishToken> tokens = scanSentence(phrase, phrase);
  if (tokens.size() == 1 && tokens[0].kind == EnglishToken::Kind::Quoted) return tokens[0].spelling;
  const std::vector<EnglishToken> words = convertToPhraseWords(tokens);
  return words.empty() ? "" : Phrase(words, PhraseRole::Proposition, phrase).getAtom();
}

bool isEnglish(std::string_view text, base::Budget& budget) {
  try {
    logic::FormulaManager formulas;
    const std::vector<logic::Requirement> requirements = parseRequirements(text, formulas, budget);
    if (formulas.getComparisonAtoms().size() == formulas.getAtomCount() &&
        requirements.size() == 1 && formulas.getTraits(requirements[0].formula).isPropositional)
      return false;
    return requirements.size() > 1 || formulas.getOp(requirements[0].formula) != logic::Op::Atom;
  } catch (const text::InputError&) {
    return false;
  }
}

}  // namespace tactus::detail::english
