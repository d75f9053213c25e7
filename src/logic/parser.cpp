#include "logic/parser.hpp"

#include <algorithm>
#include <format>
#include <memory>
#include <tuple>
#include <utility>
#include <vector>

#include "logic/comparison.hpp"
#include "logic/expansion/definitions.hpp"
#include "logic/lexer.hpp"
#include "logic/syntax.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::logic {
namespace {

using Kind = Token::Kind;

// Below every operator of the table, as U is in CTL's `A[p & q U r]`.
constexpr Precedence kLowestPrecedence{.level = 1, .isRightAssociative = true};

// A hint for common misspellings of operators.
std::string_view findHint(std::string_view before, std::string_view word) {
  if (before == "not" || before == "NOT") return "; write ~ for not";
  if (word == "and" || word == "AND") return "; write & for and";
  if (word == "or" || word == "OR") return "; write | for or";
  if (before.size() > 1 && before.find_first_not_of("FGXYZOH") == std::string_view::npos)
    return "; put spaces around a past operator, as in G O p";
  if (word == "u" || word == "r" || word == "w") return "; temporal operators are capital letters";
  return "";
}

std::string describeMissingQuantifier(std::string_view temporalOperator, std::string_view reason) {
  return std::format(
      "'{}' needs a quantifier of its own, since {}: put A, E or <<a>> before it, with parentheses "
      "as in <<a>>(p U q)",
      temporalOperator, reason);
}

std::string describeTemporalKnowledge(std::string_view temporalOperator,
                                      std::string_view knowledgeOperator) {
  return std::format(
      "satisfiability is not decided for knowledge together with time or strategies, as '{}' with "
      "'{}'; leave one out, or check a model",
      text::abbreviateText(knowledgeOperator), text::abbreviateText(temporalOperator));
}

void rejectAmbiguousAtoms(const AmbiguousWords& words, const FormulaManager& formulas) {
  for (const AtomId atom : base::makeIdRange<AtomId>(formulas.getAtomCount()))
    words.rejectAmbiguousAtom(formulas.getName(atom));
}

// It outlives the parser, so that origins can be described on demand.
struct ExpansionState {
  ExpansionState(std::string_view text, FormulaManager& formulas, base::Budget& budget,
                 FragmentReader& reader)
      : tree{text}, definitions(tree, formulas, budget, reader) {}

  SyntaxTree tree;
  Definitions definitions;
};

// NOLINTBEGIN(misc-no-recursion): fragments nest at most `kMaxExpansionDepth` deep
class Parser final : private FragmentReader {
 public:
  Parser(std::string_view text, FormulaManager& formulas, base::Budget& budget,
         const ParseOptions& options)
      : expansion_(std::make_shared<ExpansionState>(
            options.enclosingText.empty() ? text : options.enclosingText, formulas, budget,
            static_cast<FragmentReader&>(*this))),
        lexer_(text, formulas, options, &expansion_->definitions),
        formulas_(formulas),
        budget_(budget),
        options_(options) {}

  ParsedFormula parseText(std::string_view text) {
    const Statements statements =
        options_.syntax == Syntax::Tactus ? splitStatements(text) : Statements();
    expansion_->definitions.addDefinitions(statements.definitions, options_.parameters);
    if (statements.definitions.empty()) {
      parseTokens();
      expansion_->definitions.getExpander().commitOrigins(operands_.back());
      return finish();
    }
    if (statements.formulas.empty())
      lexer_.failExpecting("a formula beside the definitions", text.substr(text.size()));
    const Token separator{.kind = Kind::Semicolon, .text = {}, .op = Op::And};
    for (const std::string_view statement : statements.formulas) {
      if (!operands_.empty()) pushInfix(separator);
      readOperand({.kind = Kind::Operand, .text = statement, .operand = readFragment(statement)});
      expansion_->definitions.getExpander().commitOrigins(operands_.back());
    }
    reduceAll();
    return finish();
  }

 private:
  // Leaves one operand.
  void parseTokens() {
    Token token = lexer_.readToken();
    while (true) {
      readOperand(token);
      token = lexer_.readToken();
      bool isComplete = applyPrefixes(token);
      while (isComplete && token.kind == Kind::Close) {
        closeGroup(token);
        token = lexer_.readToken();
        isComplete = applyPrefixes(token);
      }
      if (!isComplete) continue;
      if (token.kind == Kind::End) return reduceAll();
      if (token.kind != Kind::Infix && token.kind != Kind::Semicolon) {
        const std::string closer =
            groups_.empty() ? "" : std::format(", or '{}'", groups_.back().closer);
        lexer_.failExpecting("an operator such as &, | or U" + closer, token.text,
                             findHint(lastOperand_, token.text));
      }
      const Token infix = token;
      token = lexer_.readToken();
      if (infix.kind == Kind::Semicolon && token.kind == Kind::End) return reduceAll();
      pushInfix(infix);
    }
  }

  FormulaId readFragment(std::string_view source) override {
    expansion_->definitions.getExpander().countSteps(source.size() / kBytesPerExpansionStep,
                                                     source);
    Lexer::Position outerPosition = lexer_.exchangePosition({source});
    auto outerStacks =
        std::tuple(std::exchange(pending_, {}), std::exchange(operands_, {}),
                   std::exchange(unquantifiedOperators_, {}), std::exchange(groups_, {}));
    parseTokens();
    const FormulaId f = operands_.back();
    if (!unquantifiedOperators_.back().empty())
      unquantifiedOperatorsByFragment_.emplace(f, unquantifiedOperators_.back());
    std::tie(pending_, operands_, unquantifiedOperators_, groups_) = std::move(outerStacks);
    lexer_.exchangePosition(std::move(outerPosition));
    return f;
  }

  FormulaId readAtom(std::string_view name, std::string_view source) override {
    return lexer_.makeAtom(name, source);
  }

  struct PendingOperator {
    Token token;
    std::size_t arity;
    Precedence precedence;
  };

  // An open parenthesis or square bracket.
  struct Group {
    char closer;
    bool isCtlUntil;  // a square bracket directly after a quantifier
    bool hasOperator = false;
    bool hasTemporalInfix = false;
    bool hasBooleanInfix = false;
  };

  void readOperand(Token token) {
    for (; token.kind != Kind::Operand; token = lexer_.readToken()) {
      if (!groups_.empty()) groups_.back().hasOperator = true;
      if (token.kind == Kind::Open) {
        const bool isSquare = token.text == "[";
        groups_.push_back({.closer = isSquare ? ']' : ')',
                           .isCtlUntil = isSquare && hasPendingOperator() &&
                                         isQuantifier(pending_.back().token.op)});
      } else if (token.kind != Kind::Prefix && token.kind != Kind::Constructor) {
        lexer_.failExpecting("a formula", token.text);
      } else if ((options_.logic == Logic::Linear || options_.isFinite) &&
                 (isQuantifier(token.op) || isEpistemic(token.op))) {
        lexer_.fail(std::format("'{}' is not LTL, which describes one run; leave it out, or put it "
                                "in quotes if it is an atom",
                                text::abbreviateText(token.text)),
                    token.text);
      } else if (options_.logic == Logic::Strategic && token.op == Op::Deontic) {
        lexer_.fail("the deontic operator needs an ISPL model; use check", token.text);
      }
      push({token, 1, kPrefixPrecedence});
    }
    budget_.poll();
    lastOperand_ = token.text;
    operands_.push_back(token.operand);
    unquantifiedOperators_.push_back(findUnquantifiedOperator(token));
    if (formulas_.getTraits(token.operand).hasPast) validateExpandedPast(token);
  }

  // Only an expansion gives an operand that has operators.
  [[nodiscard]] std::string_view findUnquantifiedOperator(const Token& token) const {
    const auto isStateFormula = [&](FormulaId f) { return formulas_.getTraits(f).isStateFormula; };
    for (FormulaId f = token.operand; !isStateFormula(f);
         f = *std::ranges::find_if_not(formulas_.getOperands(f), isStateFormula)) {
      const auto entry = unquantifiedOperatorsByFragment_.find(f);
      if (entry != unquantifiedOperatorsByFragment_.end()) return entry->second;
      if (isTemporal(formulas_.getOp(f))) return token.text;
    }
    return {};
  }

  // An argument or a memoised call is parsed outside the quantifiers that it ends up under.
  void validateExpandedPast(const Token& token) const {
    bool isNested = pendingQuantifierCount_ > 1 || pendingEpistemicCount_ > 0;
    base::HashSet<FormulaId> visited;
    for (std::vector stack{token.operand}; pendingQuantifierCount_ == 1 && !stack.empty();) {
      const FormulaId f = stack.back();
      stack.pop_back();
      budget_.poll();
      if (!formulas_.getTraits(f).hasPast || !visited.insert(f).second) continue;
      isNested = isNested || isQuantifier(formulas_.getOp(f));
      base::append(stack, formulas_.getOperands(f));
    }
    if (!isNested) return;
    lexer_.fail(std::format("'{}' has a past operator, which is not supported under nested "
                            "quantifiers or knowledge",
                            text::abbreviateText(token.text)),
                token.text);
  }

  // Returns false if a constructor is left that needs its second operand.
  bool applyPrefixes(const Token& next) {
    while (hasPendingOperator() && pending_.back().precedence.level == kPrefixPrecedence.level) {
      PendingOperator& top = pending_.back();
      if (top.token.kind == Kind::Constructor && top.arity == 1) {
        top.arity = 2;
        return false;
      }
      // In TATL, an outermost quantifier takes a U or R after its operand: `<<1>>p U q`.
      if (options_.syntax == Syntax::TatlOcaml && isQuantifier(top.token.op) &&
          pendingQuantifierCount_ == 1 && next.kind == Kind::Infix && isTemporal(next.op)) {
        top.precedence = kLowestPrecedence;
        break;
      }
      reduce();
    }
    return true;
  }

  void recordModality(const Token& token) {
    if (isModal(token.op) || hasClass(token.op, OperatorClass::Propositional)) return;
    std::string_view& first =
        isEpistemic(token.op) ? result_.knowledgeOperator : result_.temporalOperator;
    if (first.empty()) first = token.text;
    if (options_.logic == Logic::Strategic && !result_.knowledgeOperator.empty() &&
        !result_.temporalOperator.empty()) {
      lexer_.fail(describeTemporalKnowledge(result_.temporalOperator, result_.knowledgeOperator),
                  token.text);
    }
  }

  void push(const PendingOperator& pending) {
    recordModality(pending.token);
    pending_.push_back(pending);
    if (isQuantifier(pending.token.op)) ++pendingQuantifierCount_;
    if (isEpistemic(pending.token.op)) ++pendingEpistemicCount_;
    // There the published semantics disagree on which history counts.
    if (isPast(pending.token.op) && (pendingQuantifierCount_ > 1 || pendingEpistemicCount_ > 0)) {
      lexer_.fail(std::format("the past operator '{}' is not supported under nested quantifiers or "
                              "knowledge; put it under one quantifier, as in AG(q -> O p)",
                              pending.token.text),
                  pending.token.text);
    }
    if (std::max(groups_.size(), pending_.size() - groups_.size()) > kMaxNesting) {
      lexer_.fail(text::formatNestingError("the formula", kMaxNesting), pending.token.text);
    }
  }

  [[nodiscard]] Precedence getPrecedence(const Token& infix) const {
    if (infix.kind == Kind::Semicolon) return kListPrecedence;
    if (isTemporal(infix.op) && !groups_.empty() && groups_.back().isCtlUntil)
      return kLowestPrecedence;
    return getOperatorInfo(infix.op).getNotation(options_.syntax).precedence;
  }

  void pushInfix(const Token& token) {
    if (!groups_.empty()) {
      Group& group = groups_.back();
      group.hasOperator = true;
      (isTemporal(token.op) ? group.hasTemporalInfix : group.hasBooleanInfix) = true;
    }
    const Precedence precedence = getPrecedence(token);
    while (hasPendingOperator()) {
      PendingOperator& top = pending_.back();
      const bool isSameLevel = top.precedence.level == precedence.level;
      if (isSameLevel ? precedence.isRightAssociative : top.precedence.level < precedence.level)
        break;
      if (isSameLevel && top.token.op == token.op && isJunction(token.op)) {
        ++top.arity;
        return;
      }
      reduce();
    }
    push({token, 2, precedence});
  }

  void closeGroup(const Token& token) {
    const char closer = token.text[0];
    if (groups_.empty()) {
      lexer_.fail(std::format("this '{}' closes no '{}'", closer, closer == ')' ? '(' : '['),
                  token.text);
    }
    const Group group = groups_.back();
    if (closer != group.closer) lexer_.failExpecting(std::format("'{}'", group.closer), token.text);
    while (hasPendingOperator()) reduce();
    if (closer == ']') validateSquareBrackets(group, pending_.back().token.text);
    pending_.pop_back();
    groups_.pop_back();
  }

  void validateSquareBrackets(const Group& group, std::string_view opener) const {
    if (!group.hasOperator) {
      lexer_.fail(
          "square brackets around a single operand look like an index or a step bound; put an atom "
          "such as \"A[0]\" in quotes, or group with parentheses",
          opener);
    }
    const auto isStateFormula = [&](FormulaId f) { return formulas_.getTraits(f).isStateFormula; };
    if (group.isCtlUntil && group.hasTemporalInfix && group.hasBooleanInfix &&
        !std::ranges::all_of(formulas_.getOperands(operands_.back()), isStateFormula)) {
      lexer_.fail(
          "these square brackets hold more than CTL's [p U q], so their grouping is ambiguous; add "
          "parentheses, as in A[G p & (q U r)]",
          opener);
    }
  }

  void reduceAll() {
    while (hasPendingOperator()) reduce();
    if (!pending_.empty()) {
      const std::string_view opener = pending_.back().token.text;
      lexer_.fail(std::format("expected a '{}' to close this '{}'", groups_.back().closer, opener),
                  opener);
    }
  }

  ParsedFormula finish() {
    if (result_.hasQuantifier) rejectUnquantified(unquantifiedOperators_.back());
    result_.formula = operands_.back();
    result_.isBasicModal = result_.hasQuantifier && result_.knowledgeOperator.empty() &&
                           result_.temporalOperator.empty();
    result_.ambiguousWords = lexer_.takeAmbiguousWords();
    result_.unquantifiedOperator = unquantifiedOperators_.back();
    rejectAmbiguousAtoms(result_.ambiguousWords, formulas_);
    if (options_.vocabulary == nullptr) inferSignalTypes(formulas_, expansion_->tree.text);
    if (expansion_->definitions.getExpander().hasOrigins()) {
      result_.describeOrigin = [expansion = expansion_](FormulaId f) {
        return expansion->definitions.getExpander().describeOrigin(f);
      };
    }
    return std::move(result_);
  }

  [[nodiscard]] bool hasPendingOperator() const {
    return !pending_.empty() && pending_.back().token.kind != Kind::Open;
  }

  void reduce() {
    const auto [token, arity, precedence] = pending_.back();
    pending_.pop_back();
    const std::size_t base = operands_.size() - arity;
    std::string_view unquantified = isTemporal(token.op) ? token.text : std::string_view();
    for (std::size_t i = base; unquantified.empty() && i < operands_.size(); ++i)
      unquantified = unquantifiedOperators_[i];
    if (isQuantifier(token.op)) {
      if (isModal(token.op)) rejectUnquantified(unquantified);
      unquantified = {};
      --pendingQuantifierCount_;
      result_.hasQuantifier = true;
      result_.assumesBranching = result_.assumesBranching || !isStrategic(token.op);
    }
    if (isEpistemic(token.op)) --pendingEpistemicCount_;
    operands_[base] = makeNode(token, std::span(operands_).subspan(base));
    unquantifiedOperators_[base] = unquantified;
    operands_.resize(base + 1);
    unquantifiedOperators_.resize(base + 1);
  }

  FormulaId makeNode(const Token& token, std::span<const FormulaId> operands) {
    if (!isTemporal(token.op)) return formulas_.make(token.op, operands, token.coalition);
    const StepBounds bounds = token.bounds.value_or(getDefaultBounds(token.op));
    const bool isSpotFinite = options_.isFinite && options_.syntax == Syntax::Spot;
    if (isSpotFinite && token.op == Op::Next && !token.hasStrongMark)
      return formulas_.makeBounded(Op::WeakNext, bounds, operands);
    const FormulaId f = formulas_.makeBounded(token.op, bounds, operands);
    const std::uint32_t reach = getReach(bounds);
    if (!isSpotFinite || reach == 0 || token.hasStrongMark == isStrong(token.op)) return f;
    // Spot's F[1:3] also holds if the trace ends within its range, and its G[1:3!] then fails.
    const FormulaId hasAllSteps = formulas_.makeBounded(Op::Next, {reach, reach}, {kTrue});
    return formulas_.make(token.hasStrongMark ? Op::And : Op::Implies, {hasAllSteps, f});
  }

  void rejectUnquantified(std::string_view unquantified) const {
    if (unquantified.empty()) return;
    lexer_.fail(describeMissingQuantifier(unquantified, "the formula has others"), unquantified);
  }

  std::shared_ptr<ExpansionState> expansion_;
  Lexer lexer_;
  FormulaManager& formulas_;
  base::Budget& budget_;
  const ParseOptions& options_;
  std::vector<PendingOperator> pending_;
  std::vector<FormulaId> operands_;
  // For each operand, the source of a temporal operator in it that is outside all quantifiers.
  std::vector<std::string_view> unquantifiedOperators_;
  base::HashMap<FormulaId, std::string_view> unquantifiedOperatorsByFragment_;
  std::string_view lastOperand_;
  std::vector<Group> groups_;
  std::size_t pendingQuantifierCount_ = 0;
  std::size_t pendingEpistemicCount_ = 0;
  ParsedFormula result_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

ParsedFormula parseFormula(std::string_view text, FormulaManager& formulas, base::Budget& budget,
                           const ParseOptions& options) {
  if (text.size() > kMaxFormulaBytes) {
    throw text::InputError(
        std::format("the formula is longer than {} MiB", kMaxFormulaBytes >> 20U));
  }
  text = text::stripByteOrderMark(text);
  return Parser(text, formulas, budget, options).parseText(text);
}

std::string extractDefinitions(std::string_view text) {
  std::string definitions;
  for (const std::string_view statement :
       splitStatements(text::stripByteOrderMark(text)).definitions)
    definitions.append("\n;").append(statement);
  return definitions;
}

void validateCombination(std::string_view text, const ParsedFormula& parsed,
                         const ParsedFormula& other, const FormulaManager& formulas) {
  rejectAmbiguousAtoms(parsed.ambiguousWords, formulas);
  if (!parsed.temporalOperator.empty() && !other.knowledgeOperator.empty()) {
    throw text::InputError(
        describeTemporalKnowledge(parsed.temporalOperator, other.knowledgeOperator),
        text::stripByteOrderMark(text), parsed.temporalOperator);
  }
  if (!other.hasQuantifier || parsed.unquantifiedOperator.empty()) return;
  throw text::InputError(
      describeMissingQuantifier(parsed.unquantifiedOperator, "the other formula has one"),
      text::stripByteOrderMark(text), parsed.unquantifiedOperator);
}

std::vector<std::string> parseAgentList(std::string_view text, Syntax syntax) {
  FormulaManager formulas;
  const ParseOptions options{.syntax = syntax};
  std::vector<std::string> names;
  try {
    for (const AgentId agent : Lexer(text, formulas, options).scanAgents(""))
      names.emplace_back(formulas.getName(agent));
  } catch (const text::InputError& error) {
    throw text::InputError(std::format("in the agents '{}': {}; write them with commas, as in a,b",
                                       text::abbreviateText(text), error.what()));
  }
  return names;
}

}  // namespace tactus::detail::logic
