#include "english/explanation.hpp"

#include <algorithm>
#include <cstdint>
#include <format>
#include <optional>
#include <utility>

#include "base/interning.hpp"
#include "english/durations.hpp"
#include "english/sentence_parser.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::english {
namespace {

// Each level of a formula takes at most 4 nesting levels of a sentence.
constexpr std::size_t kMaxDepth = kMaxSentenceNesting / 4;

// From the tightest binding to the loosest.
enum class Precedence : std::uint8_t { Phrase, And, Or, Prefix, Infix, Compound };

struct SentenceFragment {
  std::string text;
  Precedence precedence;
};

std::string parenthesize(const SentenceFragment& fragment, Precedence maxPrecedence) {
  return fragment.precedence <= maxPrecedence ? fragment.text : "(" + fragment.text + ")";
}

std::optional<logic::FormulaId> tryParseSentence(const std::string& sentence,
                                                 logic::FormulaManager& formulas) {
  const SignalDeclarations declarations;
  SentenceContext context{formulas, sentence, declarations};
  try {
    return parseSentence(sentence, context).formula;
  } catch (const text::InputError&) {
    return std::nullopt;
  }
}

bool parsesAsAtom(const std::string& phrase, std::string_view atom) {
  logic::FormulaManager formulas;
  const logic::FormulaId f = tryParseSentence(phrase, formulas).value_or(logic::kTrue);
  return formulas.getOp(f) == logic::Op::Atom && formulas.getName(formulas.getAtom(f)) == atom;
}

bool isAccepted(const std::string& sentence) {
  logic::FormulaManager formulas;
  return tryParseSentence(sentence, formulas).has_value();
}

// `Explicit` is always accepted: each atom is one word, and "releases" follows a parenthesis.
enum class Style : std::uint8_t { Natural, Explicit };

// Separates the words of `atom` only if they parse to the same atom in any context.
std::string buildPhrase(std::string_view atom, Style style) {
  std::string separated(atom);
  if (style == Style::Natural) std::ranges::replace(separated, '_', ' ');
  for (const std::string& phrase : {separated, std::string(atom)}) {
    if (parsesAsAtom(phrase, atom) &&
        parsesAsAtom("x " + phrase + " x", std::format("x_{}_x", atom)) &&
        isAccepted(std::format("x or {0} and {0} or next {0}", atom))) {
      return phrase;
    }
  }
  return text::quoteString(atom);
}

// NOLINTBEGIN(misc-no-recursion): kMaxDepth bounds it

class Explainer {
 public:
  Explainer(const logic::FormulaManager& formulas, Style style, base::Budget& budget)
      : formulas_(formulas), style_(style), budget_(budget) {}

  SentenceFragment operator()(logic::FormulaId f) {
    budget_.poll();
    if (++depth_ > kMaxDepth)
      throw text::InputError(std::format(
          "the formula's nesting depth exceeds the limit {} for a sentence", kMaxDepth));
    SentenceFragment fragment = explainOperator(f);
    --depth_;
    return fragment;
  }

 private:
  std::string explainOperand(logic::FormulaId f, Precedence maxPrecedence) {
    return parenthesize((*this)(f), maxPrecedence);
  }

  SentenceFragment explainOperator(logic::FormulaId f) {
    switch (formulas_.getOp(f)) {
      case logic::Op::True: return {"true", Precedence::Phrase};
      case logic::Op::False: return {"false", Precedence::Phrase};
      case logic::Op::Not:
        return {"not " + explainOperand(formulas_.getFirstOperand(f), Precedence::Phrase),
                Precedence::Phrase};
      case logic::Op::And:
      case logic::Op::Or: return explainJunction(f);
      case logic::Op::Xor:
        return {"not (" + explainInfix(f, "if and only if").text + ")", Precedence::Phrase};
      case logic::Op::Iff: return {explainInfix(f, "if and only if").text, Precedence::Compound};
      case logic::Op::Implies: return explainImplication("if {} then {}", f);
      case logic::Op::WeakNext:
      case logic::Op::Next: return explainPrefix("next", formulas_.getFirstOperand(f));
      case logic::Op::Eventually: return explainPrefix("eventually", formulas_.getFirstOperand(f));
      case logic::Op::Always: return explainAlways(formulas_.getFirstOperand(f));
      case logic::Op::Until: return explainInfix(f, "until");
      case logic::Op::Release: return explainInfix(f, "releases");
      case logic::Op::WeakUntil: return explainWeakUntil(f);
      case logic::Op::StrongRelease: return explainStrongRelease(f);
      case logic::Op::Yesterday:
      case logic::Op::WeakYesterday:
      case logic::Op::Once:
      case logic::Op::Historically:
      case logic::Op::Since:
      case logic::Op::Triggered:
        throw text::InputError("the English of requirements has no words for past operators");
      case logic::Op::Atom: break;
      case logic::Op::Postpone:
      case logic::Op::Strategic:
      case logic::Op::DualStrategic:
      case logic::Op::AllPaths:
      case logic::Op::SomePath:
      case logic::Op::Box:
      case logic::Op::Diamond:
      case logic::Op::Knows:
      case logic::Op::EverybodyKnows:
      case logic::Op::DistributedKnowledge:
      case logic::Op::CommonKnowledge:
      case logic::Op::Deontic: std::unreachable();  // the parser admits only LTL
    }
    if (formulas_.findComparison(formulas_.getAtom(f)) != nullptr)
      return {std::format("({})", formulas_.getName(formulas_.getAtom(f))), Precedence::Phrase};
    const auto [entry, isNew] = phrases_.try_emplace(f);
    if (isNew) entry->second = buildPhrase(formulas_.getName(formulas_.getAtom(f)), style_);
    return {entry->second, Precedence::Phrase};
  }

  SentenceFragment explainPrefix(std::string_view word, logic::FormulaId operand) {
    return {std::format("{} {}", word, explainOperand(operand, Precedence::Prefix)),
            Precedence::Prefix};
  }

  SentenceFragment explainInfix(logic::FormulaId left, std::string_view word,
                                logic::FormulaId right) {
    const std::string first = style_ == Style::Explicit && word == "releases"
                                  ? "(" + (*this)(left).text + ")"
                                  : explainOperand(left, Precedence::Or);
    return {std::format("{} {} {}", first, word, explainOperand(right, Precedence::Or)),
            Precedence::Infix};
  }
  SentenceFragment explainInfix(logic::FormulaId f, std::string_view word) {
    return explainInfix(formulas_.getFirstOperand(f), word, formulas_.getLastOperand(f));
  }

  SentenceFragment explainImplication(std::format_string<std::string, std::string> pattern,
                                      logic::FormulaId implication) {
    return {std::format(
                pattern, explainOperand(formulas_.getFirstOperand(implication), Precedence::Prefix),
                explainOperand(formulas_.getLastOperand(implication), Precedence::Compound)),
            Precedence::Compound};
  }

  SentenceFragment explainAlways(logic::FormulaId body) {
    const logic::Op op = formulas_.getOp(body);
    if (op == logic::Op::Not) return explainPrefix("never", formulas_.getFirstOperand(body));
    if (op == logic::Op::Eventually)
      return explainPrefix("infinitely often", formulas_.getFirstOperand(body));
    return op == logic::Op::Implies ? explainImplication("whenever {}, {}", body)
                                    : explainPrefix("always", body);
  }

  SentenceFragment explainWeakUntil(logic::FormulaId f) {
    const logic::FormulaId left = formulas_.getFirstOperand(f);
    if (formulas_.getOp(left) != logic::Op::Not) return explainInfix(f, "unless");
    return explainInfix(formulas_.getLastOperand(f), "precedes", formulas_.getFirstOperand(left));
  }

  // Repeating the right operand is clearer, but is exponential for nested temporal operands.
  SentenceFragment explainStrongRelease(logic::FormulaId f) {
    const std::string left = explainOperand(formulas_.getFirstOperand(f), Precedence::Phrase);
    const std::string right = explainOperand(formulas_.getLastOperand(f), Precedence::Phrase);
    if (formulas_.getTraits(formulas_.getLastOperand(f)).isPropositional)
      return {std::format("{1} until {0} and {1}", left, right), Precedence::Infix};
    return {std::format("not (not {} unless not {})", left, right), Precedence::Phrase};
  }

  SentenceFragment explainJunction(logic::FormulaId f) {
    const bool isAnd = formulas_.getOp(f) == logic::Op::And;
    if (const std::optional<std::size_t> later = countNextSteps(formulas_, f);
        later && *later < kMaxStepCount) {
      const std::size_t steps = *later + (isAnd ? 1 : 0);
      return {std::format("{} {} {} step{}",
                          explainOperand(formulas_.getFirstOperand(f), Precedence::Phrase),
                          isAnd ? "for" : "within", steps, steps == 1 ? "" : "s"),
              Precedence::Infix};
    }
    std::string text;
    for (const logic::FormulaId operand : formulas_.getOperands(f)) {
      if (!text.empty()) text += isAnd ? " and " : " or ";
      text += explainOperand(operand, isAnd ? Precedence::Phrase : Precedence::And);
    }
    return {std::move(text), isAnd ? Precedence::And : Precedence::Or};
  }

  const logic::FormulaManager& formulas_;
  Style style_;
  base::Budget& budget_;
  base::HashMap<logic::FormulaId, std::string> phrases_;
  std::size_t depth_ = 0;
};

// NOLINTEND(misc-no-recursion)

}  // namespace

std::vector<std::string> explainFormula(const logic::FormulaManager& formulas,
                                        logic::FormulaId formula, base::Budget& budget) {
  Explainer natural(formulas, Style::Natural, budget);
  Explainer fallback(formulas, Style::Explicit, budget);
  std::vector<std::string> sentences;
  for (std::vector<logic::FormulaId> stack{formula}; !stack.empty();) {
    const logic::FormulaId f = stack.back();
    stack.pop_back();
    const auto operands = formulas.getOperands(f);
    const bool hasFixpoint =
        std::any_of(operands.begin(), operands.end(), [&](logic::FormulaId part) {
          return !formulas.getTraits(part).isPropositional &&
                 formulas.getOp(part) != logic::Op::Next;
        });
    if (formulas.getOp(f) == logic::Op::And && hasFixpoint) {
      stack.insert(stack.end(), operands.rbegin(), operands.rend());
    } else {
      std::string sentence = natural(f).text;
      sentences.push_back(isAccepted(sentence) ? std::move(sentence) : fallback(f).text);
    }
  }
  return sentences;
}

}  // namespace tactus::detail::english
