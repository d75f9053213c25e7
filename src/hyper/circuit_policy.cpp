#include "hyper/circuit_policy.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <span>

#include "text/utf8.hpp"

namespace tactus::detail::hyper {
namespace {

constexpr std::size_t kMaxBriefTerms = 6;

}  // namespace

CircuitPolicy::CircuitPolicy(const FlowProperty& property, const NamedCircuit& circuit)
    : circuit_(circuit),
      outputs_(resolveNames(property.output, "output")),
      high_(resolveNames(property.high, "high")),
      low_(resolveNames(property.low, "low")),
      comparesInputs_(property.kind == FlowProperty::Kind::NonInterference) {
  if (!comparesInputs_ && property.kind != FlowProperty::Kind::ObservationalDeterminism)
    throw text::InputError(
        "the property of a circuit must be ni or od; ni also finds timing leaks");
  if (outputs_.empty()) outputs_ = circuit.defaultOutputs;
  base::makeSet(outputs_);
  if (outputs_.empty())
    throw text::InputError("the circuit has no default output; name the signals that are observed")
        .withField("output");
  if (high_.empty() && !low_.empty()) high_ = listOtherBits(NamedCircuit::Role::Input, low_);
  if (high_.empty() && low_.empty() && circuit.names.find("h")) high_ = resolveNames({"h"}, "high");
  if (comparesInputs_) validateSecrets(property);
  // A free variable of SMV that is observed must not be assumed equal.
  if (low_.empty())
    low_ = listOtherBits(NamedCircuit::Role::Input,
                         circuit.aigerNames ? high_ : base::uniteSets(high_, outputs_));
  if (!comparesInputs_) low_.clear();
  if (std::ranges::includes(resolveNames(property.low, "low"), outputs_) && comparesInputs_)
    throw text::InputError(
        "each output is low, so runs that differ in one are not compared; observe a signal that is "
        "not low")
        .withField("output");
  equalRegisters_ = listOtherBits(NamedCircuit::Role::Register, high_);
}

CircuitPolicy::BitSet CircuitPolicy::resolveNames(const std::vector<std::string>& names,
                                                  std::string_view role) const {
  BitSet bits;
  for (const std::string& name : names)
    base::append(bits,
                 circuit_.findBits(text::normalizeUnicode(text::stripLeadingSpaces(name)), role));
  base::makeSet(bits);
  return bits;
}

CircuitPolicy::BitSet CircuitPolicy::listOtherBits(NamedCircuit::Role role,
                                                   const BitSet& excluded) const {
  base::HashSet<aig::NodeId> nodes;
  for (const BitId bit : excluded) nodes.insert(aig::getNode(circuit_.literals[bit]));
  BitSet bits;
  for (const BitId bit : circuit_.literals.getIds()) {
    if (circuit_.roles[bit] == role && !nodes.contains(aig::getNode(circuit_.literals[bit])))
      bits.push_back(bit);
  }
  return bits;
}

void CircuitPolicy::validateSecrets(const FlowProperty& property) const {
  if (high_.empty())
    throw text::InputError("no signal of the circuit is secret; name the secret inputs")
        .withField("high");
  base::HashSet<aig::NodeId> sources;
  for (const BitId bit : circuit_.literals.getIds()) {
    if (circuit_.roles[bit] != NamedCircuit::Role::Derived)
      sources.insert(aig::getNode(circuit_.literals[bit]));
  }
  for (const std::string& name : property.high) {
    const BitSet bits = resolveNames({name}, "high");
    if (!base::areDisjoint(bits, low_))
      throw text::InputError(
          std::format("'{}' is both high and low; list it once", text::abbreviateText(name)));
    if (std::ranges::none_of(bits, [&](BitId bit) {
          // In AIGER, it may be a second name of an input.
          return circuit_.aigerNames ? sources.contains(aig::getNode(circuit_.literals[bit]))
                                     : circuit_.roles[bit] != NamedCircuit::Role::Derived;
        }))
      throw text::InputError(std::format(
          "the secret '{}' is computed by the circuit; name an input, or a register without an "
          "initial value",
          text::abbreviateText(name)));
  }
}

std::string CircuitPolicy::writeEqualBits(const BitSet& bits, bool isBrief) const {
  std::vector<std::string> terms;
  for (std::span<const BitId> rest = bits; !rest.empty();) {
    const VariableId id = circuit_.getVariable(rest[0]);
    const NamedCircuit::Variable& variable = circuit_.variables[id];
    const auto count = static_cast<std::size_t>(
        std::ranges::lower_bound(rest, variable.getBit(variable.width)) - rest.begin());
    const std::span<const BitId> selected = rest.first(count);
    rest = rest.subspan(count);
    bool isWhole = true;
    for (std::size_t i = 0; i < variable.width; ++i)
      isWhole &= base::setContains(selected, variable.getBit(i)) ||
                 circuit_.literals[variable.getBit(i)] <= aig::Literal::True;
    for (const BitId bit : selected.first(isWhole ? 1 : count))
      terms.push_back(std::format("{0}_p{1} == {0}_q{1}", circuit_.names[id],
                                  isWhole ? "" : std::format("[{}]", circuit_.getBitIndex(bit))));
  }
  if (isBrief && terms.size() > kMaxBriefTerms) terms = {terms.front(), "...", terms.back()};
  return text::joinStrings(terms, " & ");
}

FlowQuery CircuitPolicy::writeQuery(const BitSet& observed) const {
  const auto write = [&](bool isBrief) {
    const std::string equalOutputs = writeEqualBits(observed, isBrief);
    std::string body =
        low_.empty() ? std::format("G({})", equalOutputs)
                     : std::format("({}) W !({})", equalOutputs, writeEqualBits(low_, isBrief));
    if (!equalRegisters_.empty())
      body = std::format("{} -> ({})", writeEqualBits(equalRegisters_, isBrief), body);
    return std::format(R"([<<{{}}>>p. <<{{}}>>q.] "{}")", body);
  };
  return {write(false), write(true)};
}

std::vector<std::pair<std::string, FlowQuery>> CircuitPolicy::writeVacuityQueries() const {
  std::map<VariableId, BitSet> secrets;
  for (const BitId bit : high_) {
    if (comparesInputs_ && circuit_.roles[bit] == NamedCircuit::Role::StateVariable)
      secrets[circuit_.getVariable(bit)].push_back(bit);
  }
  std::vector<std::pair<std::string, FlowQuery>> queries;
  queries.reserve(secrets.size());
  for (const auto& [variable, bits] : secrets)
    queries.emplace_back(circuit_.sourceNames[variable], writeQuery(bits));
  return queries;
}

std::vector<std::string> CircuitPolicy::listProofCaveats() const {
  if (!comparesInputs_ || !circuit_.aigerNames) return {};
  std::vector roots{circuit_.problem.transition};
  for (const aig::Latch& latch : circuit_.problem.circuit.latches) roots.push_back(latch.next);
  for (const BitSet* bits : {&outputs_, &circuit_.defaultOutputs}) {
    for (const BitId bit : *bits) roots.push_back(circuit_.literals[bit]);
  }
  std::vector<aig::NodeId> cone = aig::computeConeOfInfluence(circuit_.problem.circuit, roots);
  base::makeSet(cone);
  std::map<VariableId, bool> hasFanout;
  for (const BitId bit : high_)
    hasFanout[circuit_.getVariable(bit)] |=
        base::setContains(cone, aig::getNode(circuit_.literals[bit]));
  std::vector<std::string> names;
  for (const auto& [variable, isUsed] : hasFanout) {
    if (!isUsed) names.push_back(text::abbreviateText(circuit_.sourceNames[variable]));
  }
  if (names.empty()) return {};
  return {
      "these secrets drive no register or output; if one gates a clock, which AIGER omits, convert "
      "the design with clk2fflogic in Yosys: " +
      text::joinStrings(names, ", ")};
}

std::vector<std::string> CircuitPolicy::listCaveats() const {
  if (!comparesInputs_) return {};
  std::vector<aig::Literal> roots;
  roots.reserve(outputs_.size());
  for (const BitId bit : outputs_) roots.push_back(circuit_.literals[bit]);
  std::vector<aig::NodeId> cone = aig::computeConeOfInfluence(circuit_.problem.circuit, roots);
  base::makeSet(cone);
  std::vector<std::string> names;
  for (const BitId bit : listOtherBits(NamedCircuit::Role::Input, base::uniteSets(high_, low_))) {
    if (base::setContains(cone, aig::getNode(circuit_.literals[bit])))
      names.push_back(text::abbreviateText(circuit_.sourceNames[circuit_.getVariable(bit)]));
  }
  base::makeSet(names);
  if (names.empty()) return {};
  return {"these inputs are neither high nor low, so they may differ between the runs: " +
          text::joinStrings(names, ", ")};
}

}  // namespace tactus::detail::hyper
