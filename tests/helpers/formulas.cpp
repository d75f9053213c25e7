#include "helpers/formulas.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <format>

#include "helpers/property.hpp"
#include "logic/parser.hpp"
#include "logic/printer.hpp"

namespace tactus::detail::test {
namespace {

std::string generateQuantifier() {
  const bool dual = generateBelow(3) == 0;
  return (dual ? "[[" : "<<") + generateCoalition() + (dual ? "]]" : ">>");
}

std::string generateLetter() {
  return generateElement(
      {"[p]", "[~p]", "[q]", "[~q]", "[p & q]", "[p & ~q]", "[~p & q]", "[~p & ~q]"});
}

// NOLINTNEXTLINE(misc-no-recursion): the size bounds it
std::string generateFormulaText(std::size_t size, bool withQuantifiers) {
  if (size == 0) {
    return generateBelow(20) == 19 ? generateElement({"true", "false"})
                                   : generateElement({"p", "~p", "q", "~q"});
  }
  const std::size_t kind = generateBelow(10);
  if (kind < 5 || (kind == 5 && withQuantifiers)) {
    const std::string prefix = kind == 5
                                   ? generateQuantifier()
                                   : generateElement({"X", "G", "F", "G F", "F G", "G", "F", "~"});
    return prefix + "(" + generateFormulaText(size - 1, withQuantifiers) + ")";
  }
  const std::size_t leftSize = generateBelow(size);
  const std::string left = generateFormulaText(leftSize, withQuantifiers);
  const std::string infix =
      generateElement({"&", "|", "&", "|", "U", "R", "W", "M", "->", "<->", "xor"});
  return "(" + left + " " + infix + " " +
         generateFormulaText(size - 1 - leftSize, withQuantifiers) + ")";
}

}  // namespace

logic::FormulaId FormulaFixture::parse(std::string_view text) {
  return logic::parseFormula(text, formulas, budget).formula;
}

std::string FormulaFixture::print(logic::FormulaId formula) const {
  return logic::printFormula(formulas, formula);
}

std::string generateLtl(std::size_t size) {
  return generateFormulaText(size, false);
}

std::string generatePathFormula(std::size_t size) {
  return generateFormulaText(size, true);
}

std::string generateCoalition() {
  return generateElement({"", "a", "b", "a,b", "a"});
}

// NOLINTNEXTLINE(misc-no-recursion): the size bounds it
std::string generateFairnessCombination(std::size_t size) {
  if (size == 0 && generateBelow(6) == 5)
    return generateElement(
        {"G(p -> X q)", "F(p & X X ~q)", "(p U q)", "(q R X p)", "G(p | X(q W ~p))", "X p"});
  if (size == 0)
    return generateElement({"G F", "F G", "G F", "F G", "G F", "F G", "G", "F", ""}) +
           generateLetter();
  const std::size_t leftSize = generateBelow(size);
  const std::string left = generateFairnessCombination(leftSize);
  const std::string infix = generateElement({" & ", " | ", " -> "});
  return "(" + left + infix + generateFairnessCombination(size - 1 - leftSize) + ")";
}

std::string generateCompassion() {
  std::string text = "(" + generateLtl(generateBelow(4));
  for (std::size_t count = 1 + generateBelow(3); count > 0; --count) {
    text += " & (G F" + generateLetter();
    text += " -> G F" + generateLetter() + ")";
  }
  return generateBelow(4) == 3 ? "(" + text + ") | " + generateLtl(generateBelow(3)) + ")"
                               : text + ")";
}

std::string expandLetters(std::string text, bool isObfuscated) {
  boost::replace_all(text, "[", "((");
  return boost::replace_all_copy(text, "]", isObfuscated ? ") & X((p | q) xor (~p & ~q)))" : "))");
}

std::string generateSpecification(std::size_t size) {
  std::string text = "true";
  for (std::size_t count = 2 + generateBelow(2); count > 0; --count) {
    text += generateBelow(5) == 4 ? " & <<>>G " : " & ";
    text += generateQuantifier();
    text += "(" + generatePathFormula(1 + generateBelow(size)) + ")";
  }
  return text;
}

std::string instantiateScheme(std::string scheme, std::initializer_list<std::string> parts) {
  std::size_t number = 0;
  for (const std::string& part : parts) {
    boost::replace_all(scheme, "$" + std::to_string(++number), "(" + part + ")");
  }
  return scheme;
}

std::string repeatText(std::string_view text, std::size_t times) {
  std::string result;
  for (; times > 0; --times) result += text;
  return result;
}

std::string formatSequence(int count, std::string_view pattern, std::string_view separator) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    const int next = i + 1;
    const int reversed = count - 1 - i;
    text.append(i == 0 ? "" : separator)
        .append(std::vformat(pattern, std::make_format_args(i, next, reversed)));
  }
  return text;
}

std::string formatJunction(int count, std::string_view pattern, std::string_view separator) {
  return "(" + formatSequence(count, pattern, separator) + ")";
}

}  // namespace tactus::detail::test
