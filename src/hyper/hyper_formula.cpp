#include "hyper/hyper_formula.hpp"

#include <charconv>
#include <format>
#include <utility>
#include <vector>

#include "hyper/word_comparison.hpp"
#include "logic/parser.hpp"
#include "text/input_error.hpp"
#include "text/scanner.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::hyper {
namespace {

constexpr std::size_t kMaxIndexDigits = 5;

// An atom is a variable, a bit index, an underscore and a path. It may have several parses.
struct AtomParser {
  AtomParser(std::string_view atom, const VariableTable& table,
             const base::IdVector<CopyId, Copy>& copies)
      : errorMessage(std::format("'{}' names no path; an atom is like o0_{}",
                                 text::abbreviateText(atom), copies[CopyId{0}].path)) {
    for (const CopyId copy : copies.getIds()) {
      const std::string suffix = "_" + copies[copy].path;
      if (atom.ends_with(suffix))
        parseBitName(atom.substr(0, atom.size() - suffix.size()), table, copy, copies[copy]);
    }
    if (signals.empty()) signals = std::move(oneBitSignals);
    if (signals.size() > 1)
      errorMessage =
          std::format("fits both {} and {}; rename one", descriptions[0], descriptions[1]);
    if (signals.size() > 1 || !errorMessage.starts_with('\''))
      errorMessage = std::format("'{}' {}", text::abbreviateText(atom), errorMessage);
  }

  void parseBitName(std::string_view name, const VariableTable& table, CopyId id,
                    const Copy& copy) {
    if (name == "stut") {
      errorMessage = std::format("needs (STUT) at the quantifier of {}", copy.path);
      if (copy.mode == Copy::Mode::Stutter) addSignal({id, kHeldBit}, "stut");
      return;
    }
    const std::size_t stemLength = name.find_last_not_of("0123456789") + 1;
    const std::optional<VariableId> whole = table.names.find(name);
    errorMessage =
        whole ? std::format("names no bit; write {0}0_{1}, or compare it, as in {0}_{1} != 0",
                            text::abbreviateText(name), copy.path)
              : "has an " +
                    text::formatUnknownName("variable", name.substr(0, stemLength), table.names);
    if (whole && table.variables[*whole].getBitCount() == 1)
      oneBitSignals = {{id, table.variables[*whole].firstBit}};
    for (std::size_t split =
             std::max(stemLength, name.size() - std::min(name.size(), kMaxIndexDigits));
         split < name.size(); ++split) {
      const std::optional<VariableId> variable = table.names.find(name.substr(0, split));
      if (!variable || (name[split] == '0' && split + 1 < name.size())) continue;
      std::size_t bitIndex = 0;
      std::from_chars(&name[split], name.data() + name.size(), bitIndex);
      const std::size_t width = table.variables[*variable].getBitCount();
      const std::string owner = text::abbreviateText(table.names[*variable]);
      errorMessage = std::format("names no bit: those of {} go from 0 to {}", owner, width - 1);
      if (bitIndex < width)
        addSignal({id, table.variables[*variable].getBit(bitIndex)},
                  std::format("bit {} of {}", bitIndex, owner));
    }
  }

  void addSignal(Signal signal, std::string description) {
    signals.push_back(signal);
    descriptions.push_back(std::move(description));
  }

  std::vector<Signal> signals;
  std::vector<Signal>
      oneBitSignals;  // a variable of one bit needs no index, if no other parse fits
  std::vector<std::string> descriptions;
  std::string errorMessage;  // unless there is exactly one signal
};

Copy::Mode readMode(text::Scanner& in) {
  if (!in.accept("(")) return Copy::Mode::Plain;
  const bool isShift = in.accept("SHIFT");
  if (!isShift && !in.accept("STUT") && !in.accept("STUTTER")) in.failExpecting("SHIFT or STUT");
  in.expect(")");
  return isShift ? Copy::Mode::Shift : Copy::Mode::Stutter;
}

VariableId readControlledInput(text::Scanner& in, const VariableTable& table) {
  const std::string_view name = in.peekWord();
  const std::optional<VariableId> variable = table.names.find(name);
  if (!variable || !table.variables[*variable].isSecretInput)
    in.failExpecting("an agent, or a variable that READH writes");
  in.take(name.size());
  return *variable;
}

Copy readQuantifier(text::Scanner& in, const VariableTable& table,
                    const base::IdVector<CopyId, Copy>& earlier) {
  if (!in.accept("<<")) in.failExpecting("a quantifier, such as <<{}>>p.");
  Copy copy;
  std::string_view scheduler;
  const bool hasBraces = in.accept("{");
  while (!in.isNext(hasBraces ? "}" : ">>")) {
    if (!copy.isUniversal()) in.expect(",");
    if (const std::string_view word = in.peekWord();
        !word.empty() && (word[0] < '0' || word[0] > '9')) {
      copy.controlledInputs.push_back(readControlledInput(in, table));
      continue;
    }
    const std::string_view location = in.getRemainingText();
    const std::size_t agent = in.takeNumber("an agent", base::toIndex(ProgramAgent::Scheduler));
    copy.coalition.set(agent);
    if (agent == base::toIndex(ProgramAgent::Scheduler)) scheduler = location;
  }
  base::makeSet(copy.controlledInputs);
  if (hasBraces) in.expect("}");
  in.expect(">>");
  const std::string_view path = in.peekWord();
  if (path.empty()) in.failExpecting("the name of a path");
  for (const Copy& other : earlier) {
    if (other.path == path)
      in.fail(std::format("two paths have the name '{}'", text::abbreviateText(path)), path);
  }
  copy.path = in.take(path.size());
  copy.mode = readMode(in);
  in.expect(".");
  if (copy.mode == Copy::Mode::Plain) copy.mode = readMode(in);
  if (!scheduler.empty() && copy.mode != Copy::Mode::Stutter)
    in.fail("agent 3 is the scheduler, and exists only in a copy with (STUT)", scheduler);
  return copy;
}

}  // namespace

HyperFormula parseHyperFormula(std::string_view text, const VariableTable& table,
                               base::Budget& budget) {
  HyperFormula result;
  text::Scanner in(text);
  in.expect("[");
  do {
    if (result.copies.size() == kMaxCopies)
      in.fail(std::format("the limit is {} quantifiers", kMaxCopies), in.getRemainingText());
    result.copies.add(readQuantifier(in, table, result.copies));
  } while (!in.accept("]"));

  const bool isCurly = in.isNext("“");
  if (!isCurly && !in.isNext("\"")) in.failExpecting("LTL in double quotes");
  const std::string_view closer = isCurly ? "”" : "\"";
  const std::size_t end = in.getRemainingText().find(closer, 1);
  if (end == std::string_view::npos)
    in.fail("this quotation mark is never closed", in.getRemainingText());
  const std::string_view body =
      in.take(end + closer.size()).substr(closer.size(), end - closer.size());
  if (!in.isAtEnd()) in.failExpecting("nothing after the formula");

  const auto validateSignalName = [&](std::string_view atom) {
    AtomParser parser(atom, table, result.copies);
    return parser.signals.size() == 1 ? std::string() : std::move(parser.errorMessage);
  };
  result.body = parseWithComparisons(body,
                                     {.logic = logic::Logic::Linear,
                                      .validateAtom = validateSignalName,
                                      .enclosingText = in.getText()},
                                     table, result, budget);
  while (result.signals.size() < result.formulas.getAtomCount()) {
    const auto atom = base::toId<logic::AtomId>(result.signals.size());
    result.signals.add(AtomParser(result.formulas.getName(atom), table, result.copies).signals[0]);
  }
  return result;
}

std::vector<VariableId> listObservedVariables(const VariableTable& table,
                                              const base::IdVector<logic::AtomId, Signal>& signals,
                                              CopyId copy) {
  std::vector<VariableId> variables;
  for (const Signal& signal : signals) {
    if (signal.copy == copy && signal.bit != kHeldBit &&
        !table.variables[table.getVariable(signal.bit)].isHidden)
      variables.push_back(table.getVariable(signal.bit));
  }
  base::makeSet(variables);
  return variables;
}

}  // namespace tactus::detail::hyper
