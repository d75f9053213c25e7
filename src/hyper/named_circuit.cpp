#include "hyper/named_circuit.hpp"

#include <algorithm>
#include <charconv>
#include <format>
#include <map>
#include <memory>
#include <ranges>
#include <utility>

#include "aig/aiger.hpp"
#include "logic/parser.hpp"
#include "models/smv/circuit_builder.hpp"
#include "models/smv/module_parser.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::hyper {
namespace {

namespace smv = models::smv;
using SignalRole = NamedCircuit::Role;

constexpr std::size_t kSymbolCodeWidth = 64;

// Identifiers joined by dots, of which the first does not start with a digit.
std::string makeFormulaName(std::string_view rest) {
  std::string name = rest.empty() || (rest[0] >= '0' && rest[0] <= '9') ? "_" : "";
  while (!rest.empty()) {
    const std::string_view identifier = text::getLeadingIdentifier(rest);
    if (!identifier.empty()) {
      name += identifier;
    } else if (rest[0] != ']') {
      name += rest[0] == '.' && !name.empty() && !name.ends_with('.') ? '.' : '_';
    }
    rest.remove_prefix(std::max<std::size_t>(identifier.size(), 1));
  }
  return name;
}

VariableId addSignal(NamedCircuit& circuit, std::string_view sourceName, const aig::BitVector& bits,
                     SignalRole role) {
  std::string name = makeFormulaName(sourceName);
  while (name.empty() || circuit.names.find(name)) name += '_';
  for (const aig::Literal bit : bits) {
    circuit.literals.add(bit);
    circuit.roles.add(bit <= aig::Literal::True ? SignalRole::Derived : role);
  }
  circuit.sourceNames.add(std::string(sourceName));
  return circuit.declareVariable(name, bits.size());
}

// Groups the symbols of a circuit into words.
class AigerWords {
 public:
  // Yosys lists the aliases of a wire, and marks with ! a latch that holds its complement.
  void addSymbol(std::string_view symbol, aig::Literal literal) {
    for (const auto part : std::views::split(symbol, ' ')) {
      std::string_view alias(part.begin(), part.end());
      const aig::Literal wire = aig::complementIf(literal, alias.starts_with('!'));
      if (wire != literal) alias.remove_prefix(1);
      std::size_t index = kMaxWidth;
      const std::size_t bracket = alias.rfind('[');
      const bool isIndexed =
          bracket != std::string_view::npos && alias.ends_with(']') &&
          std::from_chars(&alias[bracket + 1], &alias.back(), index).ptr == &alias.back() &&
          index < kMaxWidth;
      const auto [entry, isNew] = indices_.try_emplace(
          {std::string(isIndexed ? alias.substr(0, bracket) : alias), isIndexed}, words_.size());
      if (isNew) words_.push_back({entry->first.first});
      Word& word = words_[entry->second];
      word.isAmbiguous |= word.bits.try_emplace(isIndexed ? index : 0, wire).first->second != wire;
    }
  }

  void addWords(NamedCircuit& circuit) const {
    for (const Word& word : words_) {
      if (word.isAmbiguous || word.name.empty()) continue;
      aig::BitVector bits(word.bits.rbegin()->first + 1, aig::Literal::False);
      for (const auto& [index, literal] : word.bits) bits[index] = literal;
      addSignal(circuit, word.name, bits, SignalRole::Derived);
    }
  }

 private:
  struct Word {
    std::string name;
    std::map<std::size_t, aig::Literal> bits = {};
    bool isAmbiguous = false;
  };

  std::map<std::pair<std::string, bool>, std::size_t> indices_;
  std::vector<Word> words_;
};

void nameAigerSignals(NamedCircuit& named, base::Budget& budget) {
  aig::Circuit& circuit = named.problem.circuit;
  named.aigerNames.emplace(circuit);
  AigerWords words;
  for (const auto* signals : {&circuit.inputs, &circuit.outputs, &circuit.badStates}) {
    for (const auto& [literal, name] : *signals) words.addSymbol(name, literal);
    budget.check();
  }
  for (const aig::Latch& latch : circuit.latches) words.addSymbol(latch.name, latch.literal);
  words.addWords(named);
  base::HashMap<aig::NodeId, BitId> firstBits;
  for (const BitId bit : named.literals.getIds())
    firstBits.emplace(aig::getNode(named.literals[bit]), bit);
  // A signal whose symbol is ambiguous is named by its position.
  const auto getBit = [&](aig::Literal literal, char kind, std::size_t position) {
    if (const auto entry = firstBits.find(aig::getNode(literal)); entry != firstBits.end())
      return entry->second;
    const std::string name = kind + std::to_string(position);
    return named.variables[addSignal(named, name, {literal}, SignalRole::Derived)].firstBit;
  };
  for (std::size_t i = 0; i < circuit.inputs.size(); ++i) {
    const BitId bit = getBit(circuit.inputs[i].literal, 'i', i);
    named.roles[bit] = SignalRole::Input;
  }
  for (std::size_t i = 0; i < circuit.latches.size(); ++i) {
    const BitId bit = getBit(circuit.latches[i].literal, 'l', i);
    if (circuit.latches[i].reset == aig::ResetValue::Uninitialized)
      named.roles[bit] = SignalRole::Register;
  }
  for (std::size_t i = 0; i < circuit.outputs.size(); ++i)
    named.defaultOutputs.push_back(getBit(circuit.outputs[i].literal, 'o', i));
}

NamedCircuit readAigerCircuit(std::string_view text, base::Budget& budget) {
  NamedCircuit named;
  aig::Circuit& circuit = named.problem.circuit = aig::readAiger(text, budget);
  nameAigerSignals(named, budget);
  aig::Literal& transition = named.problem.transition;
  for (const aig::Signal& constraint : circuit.constraints)
    transition = circuit.graph.makeAnd(transition, constraint.literal);
  for (const aig::Signal& constraint : circuit.fairness)
    named.fairness.emplace_back(aig::Literal::True, constraint.literal);
  // A run can repeat inputs that satisfy constraints on the inputs alone.
  std::vector<aig::NodeId> cone = aig::computeConeOfInfluence(circuit, {&transition, 1});
  base::makeSet(cone);
  named.isTotal = std::ranges::none_of(circuit.latches, [&](const aig::Latch& latch) {
    return base::setContains(cone, aig::getNode(latch.literal));
  });
  return named;
}

class SmvReader {
 public:
  SmvReader(std::string source, base::Budget& budget)
      : model_(std::make_shared<const smv::SmvModel>(std::move(source), budget)),
        budget_(budget),
        builder_(*model_, circuit_, budget),
        compiler_(model_->table, model_->variables, model_->text, netlist_, budget) {}

  NamedCircuit readCircuit(std::string_view mentions) {
    for (const smv::SymbolId symbol :
         base::makeIdRange<smv::SymbolId>(model_->table.symbols.size()))
      named_.symbols.intern(model_->table.symbols[symbol]);
    addVariables();
    std::map<std::string_view, const smv::Macro*> defines;
    for (const auto& [name, entity] : model_->table.entities) {
      const auto* macro = std::get_if<smv::Macro>(&entity);
      if (macro != nullptr && !macro->isParameter && isMentioned(name, mentions))
        defines.emplace(name, macro);
    }
    for (const auto& [name, macro] : defines) addDefine(name, *macro);
    const std::vector<aig::Literal> literals = builder_.importLiterals(
        netlist_, std::vector(named_.literals.begin(), named_.literals.end()));
    std::ranges::copy(literals, named_.literals.begin());
    for (const std::string& constraint : model_->fairness) addFairness(constraint);
    if (named_.names.find("o")) named_.defaultOutputs = named_.findBits("o", "output");
    for (const models::ModelCircuit::Error& error : circuit_.errors) {
      named_.errors.emplace_back(error.condition, [model = model_, error] {
        return text::InputError(error.message + "; tactus check shows a path to that", model->text,
                                error.sourceSpan);
      });
    }
    named_.isTotal = circuit_.isTotal;
    named_.problem = std::move(circuit_.problem);
    return std::move(named_);
  }

 private:
  using VariableFrame = std::pair<models::VariableId, models::TimeFrame>;

  static bool isMentioned(const std::string& name, std::string_view mentions) {
    return name == "o" || mentions.contains(name) || mentions.contains(makeFormulaName(name));
  }

  static base::HashSet<VariableFrame> findSupport(const models::Netlist& netlist,
                                                  std::vector<aig::Literal> literals) {
    for (const aig::NodeId gate : netlist.graph.listGates(literals))
      base::append(literals, netlist.graph.getFanins(gate));
    base::HashSet<VariableFrame> support;
    for (const aig::Literal literal : literals) {
      if (const auto leaf = netlist.leaves.find(aig::getNode(literal));
          leaf != netlist.leaves.end())
        support.emplace(leaf->second.variable, leaf->second.frame);
    }
    return support;
  }

  [[nodiscard]] base::HashSet<VariableFrame> findSupport(
      const std::vector<smv::Constraint>& constraints) const {
    std::vector<aig::Literal> literals(constraints.size());
    std::ranges::transform(constraints, literals.begin(), &smv::Constraint::literal);
    return findSupport(model_->netlist, std::move(literals));
  }

  // The bits are literals of `netlist_` until all are imported.
  void addScalar(std::string_view name, const smv::Scalar& scalar, SignalRole role) {
    using Type = smv::Scalar::Type;
    aig::BitVector bits = scalar.bits;
    if (scalar.type == Type::Symbolic) {
      if (bits.empty()) bits = {aig::Literal::False};
      bits = aig::resizeVector(std::move(bits), kSymbolCodeWidth, aig::Signedness::Signed);
      for (const auto& [symbol, isValue] : scalar.symbols)
        bits = aig::makeSelection(
            netlist_.graph, isValue,
            aig::makeConstantVector(kFirstSymbolCode + base::toIndex(symbol), bits.size()), bits);
    }
    const VariableId variable = addSignal(named_, name, bits, role);
    named_.variables[variable].isInteger =
        scalar.type != Type::Boolean && scalar.type != Type::UnsignedWord;
  }

  void addVariables() {
    const base::HashSet<VariableFrame> initial = findSupport(model_->initialConstraints);
    const base::HashSet<VariableFrame> transition = findSupport(model_->transitionConstraints);
    for (const models::VariableId id : model_->variables.getIds()) {
      if (model_->variables[id].isAuxiliary) continue;
      SignalRole role = initial.contains({id, models::TimeFrame::Current})
                            ? SignalRole::StateVariable
                            : SignalRole::Register;
      if (model_->table.domains[id].role != smv::VariableRole::Frozen &&
          !transition.contains({id, models::TimeFrame::Next}))
        role = SignalRole::Input;
      addScalar(model_->variables[id].name, compiler_.getVariable(id, models::TimeFrame::Current),
                role);
    }
  }

  // A DEFINE that is a set or an array, or that uses `next`, is no signal.
  void addDefine(std::string_view name, const smv::Macro& macro) {
    smv::Value value = compiler_.compileValue(*macro.body, {macro.context});
    const std::vector<smv::Failure> failures = compiler_.takeFailures();
    if (value.isSet || value.isArray()) return;
    smv::Scalar scalar;
    try {
      scalar = compiler_.getOperators().toScalar(std::move(value));
    } catch (smv::TypeError& error) {
      compiler_.fail(std::move(error.message), macro.body->text);
    }
    aig::BitVector literals = scalar.bits;
    for (const auto& entry : scalar.symbols) literals.push_back(entry.second);
    for (const VariableFrame& leaf : findSupport(netlist_, std::move(literals))) {
      if (leaf.second == models::TimeFrame::Next) return;
    }
    addScalar(name, scalar, SignalRole::Derived);
    for (const smv::Failure& failure : failures)
      builder_.addFailures(netlist_, {{{failure, false}}});
  }

  // It is an atom, or G F p -> G F q.
  void addFairness(const std::string& constraint) {
    logic::FormulaManager formulas;
    const logic::FormulaId root =
        logic::parseFormula(constraint, formulas, budget_,
                            {.validateAtom = [](std::string_view) { return std::string(); }})
            .formula;
    const auto importAtom = [&](logic::FormulaId f) {
      while (formulas.getOp(f) != logic::Op::Atom) f = formulas.getLastOperand(f);
      const logic::AtomId atom =
          model_->names.atoms.find(formulas.getName(formulas.getAtom(f))).value_or(logic::AtomId{});
      for (const smv::Failure& failure : model_->atomFailures[atom])
        builder_.addFailures(model_->netlist, {{{failure, false}}});
      return builder_.importLiterals(model_->netlist, {&model_->atoms[atom], 1})[0];
    };
    const aig::Literal premise = formulas.getOp(root) == logic::Op::Atom
                                     ? aig::Literal::True
                                     : importAtom(formulas.getFirstOperand(root));
    named_.fairness.emplace_back(premise, importAtom(root));
  }

  std::shared_ptr<const smv::SmvModel> model_;
  base::Budget& budget_;
  models::ModelCircuit circuit_;
  smv::CircuitBuilder builder_;
  models::Netlist netlist_;
  smv::ExpressionCompiler compiler_;
  NamedCircuit named_;
};

}  // namespace

std::vector<BitId> NamedCircuit::findBits(std::string_view name, std::string_view role) const {
  std::vector<BitId> bits;
  const auto collectBits = [&](const auto& isSelected) {
    for (const BitId bit : literals.getIds()) {
      if (isSelected(bit)) bits.push_back(bit);
    }
    return !bits.empty();
  };
  const auto isInSignal = [&](BitId bit) {
    const std::string_view source = sourceNames[getVariable(bit)];
    return source.starts_with(name) && (source.size() == name.size() ||
                                        source[name.size()] == '.' || source[name.size()] == '[');
  };
  if (collectBits(isInSignal) ||
      collectBits([&](BitId bit) { return names[getVariable(bit)] == name; }))
    return bits;
  if (aigerNames) {
    const std::optional<aig::Literal> signal = aigerNames->findSignal(name);
    if (signal && collectBits([&](BitId bit) {
          return bits.empty() && aig::getNode(literals[bit]) == aig::getNode(*signal);
        }))
      return bits;
    if (const std::string failure = aigerNames->describeFailure(name);
        !signal && failure.starts_with("several"))
      throw text::InputError(failure);
  }
  throw text::InputError(text::formatUnknownName(std::format("{} signal", role), name, names));
}

bool isCircuitText(std::string_view text) {
  return aig::hasAigerHeader(text) || smv::startsWithModule(text);
}

NamedCircuit readNamedCircuit(std::string_view text, std::string_view mentions,
                              base::Budget& budget) {
  if (aig::hasAigerHeader(text)) return readAigerCircuit(text, budget);
  return SmvReader(text::normalizeUnicode(text), budget).readCircuit(mentions);
}

}  // namespace tactus::detail::hyper
