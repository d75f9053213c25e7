#include "render/typesetting.hpp"

#include <cstdint>
#include <format>
#include <utility>

#include "logic/lexer.hpp"
#include "logic/printer.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::render {
namespace {

std::string formatTexName(std::string_view name) {
  std::string tex = R"(\textit{)";
  while (!name.empty()) {
    const auto [code, bytes] = text::decodeFirstCharacter(name);
    if (code && *code < 0x80 && text::isLetterOrDigit(*code)) {
      tex += name[0];
    } else {
      tex += std::format(R"(\char"{:X}{{}})", static_cast<std::uint32_t>(code.value_or(0xFFFD)));
    }
    name.remove_prefix(bytes);
  }
  return tex + "}";
}

std::string formatTexCoalition(const logic::FormulaManager& formulas, logic::Coalition group) {
  std::string tex;
  for (const logic::AgentId agent : formulas.getMembers(group))
    tex += (tex.empty() ? "" : ",") + formatTexName(formulas.getName(agent));
  return tex;
}

TypesetFormula typesetOperator(const logic::Token& token, const logic::FormulaManager& formulas) {
  const std::string written(token.text);
  const std::string group = formatTexCoalition(formulas, token.coalition);
  const std::string letters =
      R"(\mathsf{)" + written.substr(0, written.find_first_of("{[")) + "}" +
      (token.bounds ? "_{" + logic::formatBounds(token.op, *token.bounds) + "}" : "");
  switch (token.op) {
    case logic::Op::Not: return {"¬", R"(\lnot )"};
    case logic::Op::And: return {"∧", R"(\land )"};
    case logic::Op::Or: return {"∨", R"(\lor )"};
    case logic::Op::Xor: return {written, R"(\oplus )"};
    case logic::Op::Implies: return {"→", R"(\to )"};
    case logic::Op::Iff: return {"↔", R"(\leftrightarrow )"};
    case logic::Op::Box: return {written, R"(\Box )"};
    case logic::Op::Diamond: return {written, R"(\Diamond )"};
    case logic::Op::DualStrategic: return {written, R"([\![)" + group + R"(]\!]\,)"};
    case logic::Op::Strategic:
      return {
          written.starts_with("<<") ? "⟨⟨" + written.substr(2, written.size() - 4) + "⟩⟩" : written,
          R"(\langle\!\langle)" + group + R"(\rangle\!\rangle\,)"};
    case logic::Op::Knows:
    case logic::Op::EverybodyKnows:
    case logic::Op::DistributedKnowledge:
    case logic::Op::CommonKnowledge:
    case logic::Op::Deontic: return {written, letters + "_{" + group + R"(}\,)"};
    case logic::Op::Since:
    case logic::Op::Triggered:
    case logic::Op::Until:
    case logic::Op::Release:
    case logic::Op::WeakUntil:
    case logic::Op::StrongRelease: return {written, R"(\mathbin{)" + letters + "}"};
    case logic::Op::Next:
    case logic::Op::WeakNext:
    case logic::Op::Yesterday:
    case logic::Op::WeakYesterday:
    case logic::Op::Once:
    case logic::Op::Historically:
    case logic::Op::Postpone:
    case logic::Op::Eventually:
    case logic::Op::Always:
    case logic::Op::AllPaths:
    case logic::Op::SomePath: return {written, letters + R"(\,)"};
    case logic::Op::True:
    case logic::Op::False:
    case logic::Op::Atom: break;
  }
  std::unreachable();
}

TypesetFormula typesetToken(const logic::Token& token, const logic::FormulaManager& formulas) {
  const std::string written(token.text);
  if (token.kind == logic::Token::Kind::Prefix || token.kind == logic::Token::Kind::Infix)
    return typesetOperator(token, formulas);
  if (token.kind != logic::Token::Kind::Operand) return {written, written};
  if (token.operand == logic::kTrue) return {"⊤", R"(\top )"};
  if (token.operand == logic::kFalse) return {"⊥", R"(\bot )"};
  return {written, formatTexName(written)};
}

}  // namespace

TypesetFormula typesetFormula(std::string_view formula) {
  logic::FormulaManager formulas;
  const logic::ParseOptions options{.acceptsTimeUnits = true};
  logic::Lexer lexer(formula, formulas, options);
  TypesetFormula all;
  try {
    const char* done = formula.data();
    for (logic::Token token = lexer.readToken(); token.kind != logic::Token::Kind::End;
         token = lexer.readToken()) {
      const TypesetFormula pieces = typesetToken(token, formulas);
      all.symbols.append(done, token.text.data()).append(pieces.symbols);
      all.tex += pieces.tex;
      done = token.text.data() + token.text.size();
    }
  } catch (const text::InputError&) {
    return {std::string(formula), ""};
  }
  return all;
}

}  // namespace tactus::detail::render
