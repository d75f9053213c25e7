#include "tlsf/reader.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>
#include <utility>

#include "logic/expansion/expander.hpp"
#include "logic/formula_builder.hpp"
#include "text/input_error.hpp"
#include "text/scanner.hpp"
#include "text/utf8.hpp"
#include "tlsf/parser.hpp"

namespace tactus::detail::tlsf {
namespace {

constexpr std::size_t kMaxSignals = 100'000;
constexpr std::size_t kMaxStatementLength = 200;

class SpecificationReader {
 public:
  SpecificationReader(std::string_view text, logic::FormulaManager& formulas, base::Budget& budget)
      : tree_{text::stripByteOrderMark(text)},
        file_(parseFile(tree_)),
        expander_(tree_, formulas, budget),
        formulas_(formulas),
        budget_(budget) {}

  Specification expandFile(const Parameters& parameters) && {
    expander_.setParameters(parameters, file_.parameters);
    for (const Enumeration& enumeration : file_.enumerations) declareEnumeration(enumeration);
    for (const SignalDeclaration& signal : file_.signals) declareSignal(signal);
    for (const StatementSyntax& statement : file_.statements) expandStatement(statement);
    result_.isMoore = file_.isMoore || file_.hasMooreTarget;
    result_.isStrict = file_.isStrict;
    result_.isFinite = file_.isFinite;
    if (file_.hasMooreTarget && !file_.isMoore) delayOutputs();
    return std::move(result_);
  }

 private:
  struct EnumType {
    std::size_t width;
    logic::Value allPatterns;
    bool coversAllValuations;
  };

  [[noreturn]] void fail(std::string message, std::string_view source) const {
    throw text::InputError(std::move(message), tree_.text, source);
  }

  void validatePattern(std::string_view pattern, std::span<const std::string_view> earlier) {
    for (const std::string_view other : earlier) {
      expander_.countSteps(1, pattern);
      if (other.size() != pattern.size())
        fail(std::format("expected {} bits, found {}", other.size(), pattern.size()), pattern);
      if (std::ranges::equal(pattern, other,
                             [](char a, char b) { return a == b || a == '*' || b == '*'; })) {
        fail(std::format("this pattern overlaps the pattern {} of the same enum",
                         text::abbreviateText(other)),
             pattern);
      }
    }
  }

  void declareEnumeration(const Enumeration& enumeration) {
    std::vector<std::string_view> allPatterns;
    double coveredFraction = 0;
    for (const auto& [declaration, patterns] : enumeration.items) {
      expander_.defineValue(declaration.name, expander_.makeBitPatterns(patterns),
                            declaration.source);
      for (const std::string_view pattern : patterns) {
        validatePattern(pattern, allPatterns);
        allPatterns.push_back(pattern);
        coveredFraction +=
            std::exp2(static_cast<double>(std::ranges::count(pattern, '*') - std::ssize(pattern)));
      }
    }
    const std::size_t width = allPatterns[0].size();
    // The sum is exact up to the precision of a double.
    const bool isComplete = coveredFraction == 1 && width < std::numeric_limits<double>::digits;
    const auto& [name, source] = enumeration.declaration;
    const EnumType type{width, expander_.makeBitPatterns(std::move(allPatterns)), isComplete};
    if (!enumTypes_.emplace(name, type).second)
      fail(std::format("the enum '{}' is defined twice", source), source);
  }

  logic::FormulaId addSignal(std::string name, const SignalDeclaration& signal) {
    const std::string_view source = signal.declaration.source;
    const logic::FormulaId atom = formulas_.makeAtom(name);
    if (!isOutputByAtom_.emplace(atom, !signal.isInput).second)
      fail(std::format("the signal '{}' is declared twice", name), source);
    if (isOutputByAtom_.size() > kMaxSignals)
      fail(std::format("there are more than {} signals", kMaxSignals), source);
    (signal.isInput ? result_.inputs : result_.outputs).push_back(std::move(name));
    return atom;
  }

  logic::Value declareBus(const SignalDeclaration& signal, std::int64_t width) {
    const auto& [name, source] = signal.declaration;
    if (width < 0) fail(std::format("the bus '{}' has the width {}", source, width), source);
    std::vector<logic::FormulaId> bits;
    bits.reserve(static_cast<std::size_t>(std::min<std::int64_t>(width, kMaxSignals)));
    for (std::int64_t i = 0; i < width; ++i)
      bits.push_back(addSignal(std::format("{}_{}", tree_.names[name], i), signal));
    const logic::Value bus = expander_.makeBus(std::move(bits));
    expander_.defineValue(name, bus, source);
    return bus;
  }

  void declareSignal(const SignalDeclaration& signal) {
    const auto& [name, source] = signal.declaration;
    if (signal.enumeration) {
      declareEnumSignal(signal, *signal.enumeration);
    } else if (signal.width != nullptr) {
      declareBus(signal, expander_.evaluateNumber(*signal.width));
    } else {
      const logic::FormulaId atom = addSignal(std::string(tree_.names[name]), signal);
      expander_.defineValue(name, logic::Value::makeFormula(atom), source);
    }
  }

  // The owner of the bus must keep it to the values of the enum.
  void declareEnumSignal(const SignalDeclaration& signal, const Declaration& enumeration) {
    const auto entry = enumTypes_.find(enumeration.name);
    if (entry == enumTypes_.end()) {
      fail(std::format("'{}' is no enum; if it is a signal, put ';' after it", enumeration.source),
           enumeration.source);
    }
    const EnumType& type = entry->second;
    const logic::Value bus = declareBus(signal, static_cast<std::int64_t>(type.width));
    if (type.coversAllValuations) return;
    result_.statements.push_back(
        {signal.isInput ? Section::Require : Section::Assert,
         expander_.compareBits(bus, type.allPatterns, enumeration.source), signal.line,
         std::format("{} is a value of {}", signal.declaration.source, enumeration.source)});
  }

  void expandStatement(const StatementSyntax& statement) {
    const std::string source =
        text::formatOnOneLine(statement.expression->source, kMaxStatementLength);
    expander_.forEachConjunct(
        *statement.expression, [&](logic::FormulaId f, const std::string& indices) {
          expander_.countSteps(source.size() / logic::kBytesPerExpansionStep,
                               statement.expression->source);
          result_.statements.push_back({statement.section, f, statement.line,
                                        indices.empty() ? source : source + ", for " + indices});
        });
  }

  void delayOutputs() {
    if (file_.isFinite)
      throw text::InputError(
          "finite Mealy semantics cannot have a Moore target; use TARGET: Mealy");
    logic::FormulaMap delayed;
    for (const auto [atom, isOutput] : isOutputByAtom_)
      delayed.emplace(atom, isOutput ? formulas_.make(logic::Op::Next, {atom}) : atom);
    for (Statement& statement : result_.statements) {
      statement.formula = rewriteBottomUp(
          formulas_, statement.formula, delayed, budget_, [](logic::FormulaId) { return true; },
          [&](logic::FormulaId f, const std::vector<logic::FormulaId>& operands) {
            return formulas_.replaceOperands(f, operands);
          });
    }
  }

  logic::SyntaxTree tree_;
  ParsedFile file_;
  logic::Expander expander_;
  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  base::HashMap<logic::NameId, EnumType> enumTypes_;
  base::HashMap<logic::FormulaId, bool> isOutputByAtom_;
  Specification result_;
};

}  // namespace

bool hasTlsfHeader(std::string_view text) {
  text::Scanner scanner(text, text::Scanner::CommentStyle::NestedSlashes);
  return scanner.accept("INFO") && scanner.isNext("{");
}

Specification readSpecification(std::string_view text, const Parameters& parameters,
                                logic::FormulaManager& formulas, base::Budget& budget) {
  return SpecificationReader(text, formulas, budget).expandFile(parameters);
}

}  // namespace tactus::detail::tlsf
