#include "english/sentence_context.hpp"

#include <format>
#include <utility>

#include "logic/comparison_parser.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::english {

void SentenceContext::throwError(std::string message, std::string_view location) const {
  throw text::InputError(std::move(message), input, location);
}

logic::FormulaId SentenceContext::makeQuotedAtom(std::string_view name,
                                                 std::string_view location) const {
  const logic::FormulaId atom = formulas.makeAtom(name);
  if (formulas.findComparison(formulas.getAtom(atom)) == nullptr) return atom;
  throwError(std::format("'{}' is a comparison elsewhere, but opaque in quotes; remove the quotes",
                         text::abbreviateText(name)),
             location);
}

std::string SentenceContext::substituteConstant(std::string name) const {
  const auto constant = declarations.constants.find(name);
  if (constant == declarations.constants.end()) return name;
  return constant->second.starts_with('-') ? "(" + constant->second + ")" : constant->second;
}

logic::FormulaId SentenceContext::parseComparison(std::string_view comparison,
                                                  std::string_view location) const {
  std::string message = "expected one comparison, such as speed <= 50";
  try {
    std::string_view rest = comparison;
    const logic::FormulaId f = logic::takeComparison(rest, {formulas, comparison});
    if (text::stripLeadingSpaces(rest).empty()) return f;
  } catch (const text::InputError& error) {
    message = error.what();
  }
  throwError(std::move(message), location);
}

}  // namespace tactus::detail::english
