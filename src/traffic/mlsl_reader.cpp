// A precedence-climbing parser for MLSL, in the syntax of mlsl-tool.
#include <algorithm>
#include <array>
#include <format>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tactus/traffic.hpp"
#include "text/input_error.hpp"
#include "text/scanner.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"
#include "traffic/inequalities.hpp"
#include "traffic/mlsl.hpp"

namespace tactus::detail::traffic {
namespace {

using Kind = Mlsl::Kind;
using Sort = Mlsl::Sort;

struct InfixOperator {
  std::string_view symbol;
  Kind kind;
};

// In order of increasing precedence.
constexpr auto kInfixOperators = std::to_array<InfixOperator>({{"/", Kind::VerticalChop},
                                                               {";", Kind::Chop},
                                                               {"<->", Kind::Iff},
                                                               {"-->", Kind::Or},
                                                               {"|", Kind::Or},
                                                               {"&", Kind::And}});

// NOLINTBEGIN(misc-no-recursion): Scanner::Level bounds the depth

// Flattens an operand of the same associative kind into `parent`.
void addOperand(Mlsl& parent, Mlsl operand) {
  if (operand.kind == parent.kind && parent.kind != Kind::Iff && parent.kind != Kind::Not) {
    for (Mlsl& inner : operand.operands) addOperand(parent, std::move(inner));
  } else if (operand.kind != Kind::True || parent.operands.empty() ||
             parent.operands.back().kind != Kind::True || parent.kind == Kind::Iff) {
    parent.operands.push_back(std::move(operand));
  }
}

Mlsl negateMlsl(Mlsl f) {
  if (f.kind == Kind::Not) return std::move(f.operands[0]);
  Mlsl result{Kind::Not};
  if (f.kind != Kind::And && f.kind != Kind::Or) {
    result.operands.push_back(std::move(f));
    return result;
  }
  result.kind = f.kind == Kind::And ? Kind::Or : Kind::And;
  for (Mlsl& operand : f.operands) addOperand(result, negateMlsl(std::move(operand)));
  return result;
}

Mlsl surroundWithTrue(Kind chop, Mlsl f) {
  Mlsl result{chop};
  addOperand(result, {});
  addOperand(result, std::move(f));
  addOperand(result, {});
  return result;
}

class MlslParser {
 public:
  MlslParser(std::string_view text, const Snapshot* snapshot)
      : scanner_(text), snapshot_(snapshot) {}

  Mlsl parseFormula() {
    Mlsl formula = parseInfix(0);
    if (!scanner_.isAtEnd()) scanner_.failExpecting("an operator: &, |, -->, <->, ; or /");
    return formula;
  }

 private:
  struct Variable {
    std::string_view name;
    Sort sort;
  };

  // Precedence climbing keeps the stack small: a parenthesis costs one call instead of six.
  Mlsl parseInfix(std::size_t minPrecedence) {
    const std::string_view start = scanner_.getRemainingText();
    Mlsl result = parseUnary();
    for (std::size_t precedence = kInfixOperators.size(); precedence-- > minPrecedence;) {
      if (scanner_.isNext(kInfixOperators[precedence].symbol))
        result = parseChain(precedence, std::move(result), start);
    }
    return result;
  }

  Mlsl parseChain(std::size_t precedence, Mlsl first, std::string_view start) {
    const auto [symbol, kind] = kInfixOperators[precedence];
    Mlsl result{kind};
    addOperand(result, symbol == "-->" ? negateMlsl(std::move(first)) : std::move(first));
    while (scanner_.accept(symbol)) {
      const text::Scanner::NestingGuard nested(scanner_);
      addOperand(result, parseInfix(symbol.size() > 1 ? precedence : precedence + 1));
    }
    result.text = scanner_.getTextSince(start);
    return result;
  }

  Mlsl parseUnary() {
    const text::Scanner::NestingGuard nested(scanner_);
    const std::string_view start = scanner_.getRemainingText();
    if (scanner_.accept("(")) return parseEnclosed(")");
    Mlsl result = parsePrimary();
    // If a double negation cancelled, the operand keeps its own source text.
    if (result.text.empty() || result.kind == Kind::And || result.kind == Kind::Or)
      result.text = scanner_.getTextSince(start);
    return result;
  }

  Mlsl parseEnclosed(std::string_view closer) {
    Mlsl inside = parseInfix(0);
    if (!scanner_.accept(closer))
      scanner_.failExpecting(std::format("an operator or '{}'", closer));
    return inside;
  }

  // A name shadows a keyword that differs from it in letter case.
  bool acceptKeyword(std::string_view keyword) {
    const std::string_view word = peekName(scanner_);
    const bool isName = word != keyword &&
                        (findLevel(word) || (snapshot_ != nullptr && snapshot_->names.find(word)));
    return !isName && word.size() == keyword.size() && scanner_.accept(keyword);
  }

  Mlsl parsePrimary() {
    if (scanner_.accept("!")) return negateMlsl(parseUnary());
    // With the lanes chopped first, the chops of `f` join the two around it.
    if (scanner_.accept("<@"))
      return surroundWithTrue(Kind::VerticalChop,
                              surroundWithTrue(Kind::Chop, parseEnclosed("@>")));
    if (acceptKeyword("exists")) return parseQuantifier(false);
    if (acceptKeyword("forall")) return negateMlsl(parseQuantifier(true));
    if (acceptKeyword("true")) return {};
    if (acceptKeyword("false")) return negateMlsl({});
    if (acceptKeyword("free")) return {Kind::Free};
    if (acceptKeyword("length")) return parseComparison(true);
    if (acceptKeyword("height")) return parseComparison(false);
    const bool isReservation = acceptKeyword("re");
    if (isReservation || acceptKeyword("cl")) {
      scanner_.expect("(");
      Mlsl atom{.kind = isReservation ? Kind::Reserved : Kind::Claimed, .cars = {parseCar()}};
      scanner_.expect(")");
      return atom;
    }
    if (peekName(scanner_).empty()) scanner_.failExpecting("a formula");
    const CarTerm left = parseCar();
    if (!scanner_.accept("="))
      scanner_.failExpecting("'=' and a car; for two cars that differ, write !(c = d)");
    return {.kind = Kind::SameCar, .cars = {left, parseCar()}};
  }

  Mlsl parseQuantifier(bool negatesBody) {
    Mlsl result{Kind::Exists};
    result.name = peekName(scanner_);
    if (result.name.empty() || result.name == "ego")
      scanner_.failExpecting("the name of a variable");
    scanner_.take(result.name.size());
    scanner_.expect("in");
    if (scanner_.accept("lanes")) {
      result.sort = Sort::Lanes;
    } else if (scanner_.accept("exts")) {
      result.sort = Sort::Exts;
    } else if (!scanner_.accept("cars")) {
      scanner_.failExpecting("cars, lanes or exts");
    }
    scanner_.expect(".");
    result.axis = kFirstVariableAxis + static_cast<std::size_t>(std::count_if(
                                           scope_.begin(), scope_.end(),
                                           [](Variable v) { return v.sort == Sort::Exts; }));
    if (scope_.size() + 1 == kMaxVariableLevels ||
        (result.axis == kAxisCount && result.sort == Sort::Exts)) {
      scanner_.fail(std::format("quantifiers may nest {} deep, and those over exts {}",
                                kMaxVariableLevels - 1, kAxisCount - kFirstVariableAxis),
                    result.name);
    }
    scope_.push_back({result.name, result.sort});
    result.variable = scope_.size();
    Mlsl body = parseUnary();
    result.operands.push_back(negatesBody ? negateMlsl(std::move(body)) : std::move(body));
    scope_.pop_back();
    outOfScopeNames_.push_back(result.name);
    return result;
  }

  Mlsl parseComparison(bool comparesLength) {
    using Relation = Mlsl::Relation;
    constexpr auto kRelations =
        std::to_array<std::pair<std::string_view, Relation>>({{"<=", Relation::AtMost},
                                                              {">=", Relation::AtLeast},
                                                              {"<", Relation::Less},
                                                              {">", Relation::Greater},
                                                              {"=", Relation::Equal}});
    const std::span relations(kRelations);
    const auto relation = std::find_if(relations.begin(), relations.end(), [&](const auto& entry) {
      return scanner_.accept(entry.first);
    });
    if (relation == relations.end()) scanner_.failExpecting("<, <=, =, >= or >");
    Mlsl result{
        .kind = Kind::Compare, .comparesLength = comparesLength, .relation = relation->second};
    std::size_t termCount = 0;
    do {
      const std::string_view name = peekName(scanner_);
      if (++termCount > kMaxSumTerms)
        scanner_.fail(std::format("a sum may have at most {} terms", kMaxSumTerms),
                      scanner_.getRemainingText());
      if (name.empty()) {
        result.constant += takeDecimal(scanner_, "a number or a variable");
        continue;
      }
      const std::optional<VariableLevel> level = findLevel(name);
      if (!level)
        throwUnknownName(name, std::format("unknown variable '{}'", text::abbreviateText(name)));
      if (scope_[*level - 1].sort == Sort::Cars)
        scanner_.fail(std::format("'{}' is a car, and not a number", text::abbreviateText(name)),
                      name);
      result.summands.push_back(*level);
      scanner_.take(name.size());
    } while (scanner_.accept("+"));
    return result;
  }

  CarTerm parseCar() {
    const std::string_view name = peekName(scanner_);
    if (name.empty()) scanner_.failExpecting("a car");
    if (acceptKeyword("ego")) {
      if (snapshot_ != nullptr && !snapshot_->ego)
        scanner_.fail("the model does not say which car is ego", name);
      return {};
    }
    scanner_.take(name.size());
    if (const std::optional<VariableLevel> level = findLevel(name)) {
      if (scope_[*level - 1].sort != Sort::Cars)
        scanner_.fail(std::format("'{}' is a number, and not a car", text::abbreviateText(name)),
                      name);
      return {{}, *level};
    }
    if (snapshot_ == nullptr)
      throwUnknownName(name, std::format("a formula for a recording cannot name the car '{}'; "
                                         "write ego or a quantified variable",
                                         text::abbreviateText(name)));
    const std::optional<CarId> named = snapshot_->names.find(name);
    if (!named) throwUnknownName(name, text::formatUnknownName("car", name, snapshot_->names));
    return {named};
  }

  [[nodiscard]] std::optional<VariableLevel> findLevel(std::string_view name) const {
    const auto found =
        std::find_if(scope_.rbegin(), scope_.rend(), [&](Variable v) { return v.name == name; });
    return found == scope_.rend() ? std::nullopt
                                  : std::optional<VariableLevel>(scope_.rend() - found);
  }

  [[noreturn]] void throwUnknownName(std::string_view name, std::string message) const {
    if (std::find(outOfScopeNames_.begin(), outOfScopeNames_.end(), name) !=
        outOfScopeNames_.end()) {
      message = std::format(
          "'{0}' is outside its quantifier, which takes only the next operand; use parentheses, as "
          "in "
          "exists {0} in cars. (f & g)",
          text::abbreviateText(name));
    }
    scanner_.fail(std::move(message), name);
  }

  static constexpr std::size_t kMaxSumTerms = 100;

  text::Scanner scanner_;
  const Snapshot* snapshot_;
  std::vector<Variable> scope_;
  std::vector<std::string_view> outOfScopeNames_;
};

// NOLINTEND(misc-no-recursion)

}  // namespace

Mlsl parseMlsl(std::string_view text, const Snapshot* snapshot) {
  if (text.size() > kMaxMlslBytes)
    throw text::InputError(std::format("the formula is longer than {} MiB", kMaxMlslBytes >> 20U));
  Mlsl formula = MlslParser(text, snapshot).parseFormula();
  // In a recording, each choice of cars for the quantifiers as written is a violation of its own.
  if (snapshot != nullptr) miniscopeMlsl(formula);
  analyseMlsl(formula);
  return formula;
}

}  // namespace tactus::detail::traffic
