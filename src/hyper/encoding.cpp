#include "hyper/encoding.hpp"

#include <algorithm>
#include <utility>

#include "aig/aig_to_bdd.hpp"
#include "hyper/bit_order.hpp"

namespace tactus::detail::hyper {
namespace {

constexpr Pc kHeldPc{~std::uint32_t{0}};

// A retimed copy chooses for both branches of a test at once, so no input may have two choosers.
bool canRetime(const Program& program) {
  return std::none_of(
      program.code.begin(), program.code.end(), [&](const Instruction& instruction) {
        const Instruction& thenTarget = program.code[instruction.next];
        const Instruction& otherTarget = program.code[instruction.otherwise];
        return instruction.isBranch() && thenTarget.kind == Instruction::Kind::Read &&
               otherTarget.kind == thenTarget.kind && thenTarget.variable == otherTarget.variable &&
               thenTarget.agent != otherTarget.agent;
      });
}

std::vector<bool> markInputBits(const Program& program) {
  std::vector<bool> isRead(program.owners.size());
  for (const Instruction& instruction : program.code) {
    for (std::size_t i = 0; i < instruction.inputCount; ++i)
      isRead[base::toIndex(instruction.firstInput) + i] = true;
  }
  return isRead;
}

bool shouldRetime(CopyId copy, const base::IdVector<CopyId, Copy>& copies,
                  std::span<const Signal> signals) {
  return copies[copy].mode == Copy::Mode::Plain &&
         std::any_of(copies.begin(), copies.end(),
                     [](const Copy& other) { return other.mode == Copy::Mode::Shift; }) &&
         std::none_of(signals.begin(), signals.end(),
                      [&](Signal signal) { return signal.copy == copy && signal.delay == 0; });
}

}  // namespace

Encoding::Encoding(const Program& program, const base::IdVector<CopyId, Copy>& copies,
                   std::span<const Signal> signals, bdd::Manager& manager, base::Budget& budget)
    : program_(program),
      copies_(copies),
      manager_(manager),
      slice_(program, signals, budget),
      delayedSignals_(copies.size()) {
  std::map<Signal, std::uint32_t> maxDelays;
  for (const Signal& signal : signals) maxDelays[{signal.copy, signal.bit}] = signal.delay;
  const std::vector<bool> isRead = markInputBits(program);
  const auto allocateVariable = [&] {
    const bdd::BddVariable variable = manager.createVariable();
    variableCount_ = base::toIndex(variable) + 1;
    return variable;
  };
  const auto declareSignal = [&](CopyId copy, BitId bit) {
    const auto maxDelay = maxDelays.find({copy, bit});
    for (std::uint32_t delay =
             maxDelay == maxDelays.end() ? 0 : maxDelay->second - (isRetimed(copy) ? 1 : 0);
         delay > 0; --delay) {
      signals_[{copy, bit, delay}] = allocateVariable();
      delayedSignals_[copy].push_back({copy, bit, delay});
    }
    signals_[{copy, bit}] = allocateVariable();
  };
  const bool isRetimingAllowed = canRetime(program);
  for (const CopyId copy : copies.getIds()) {
    controlVariables_.add({isRetimingAllowed && shouldRetime(copy, copies, signals),
                           allocateVariable(), allocateVariable()});
    if (isRetimed(copy)) choiceBuffers_[getBranchVariable(copy)] = allocateVariable();
    if (maxDelays.contains({copy, kHeldBit})) declareSignal(copy, kHeldBit);
  }
  for (const BitId bit : orderBits(slice_, program, budget)) {
    for (const CopyId copy : copies.getIds()) {
      declareSignal(copy, bit);
      if (!isRead[base::toIndex(bit)]) continue;
      const bdd::BddVariable input = inputs_[{copy, bit}] = allocateVariable();
      if (isRetimed(copy)) choiceBuffers_[input] = allocateVariable();
    }
  }
}

std::optional<bdd::BddVariable> Encoding::findInputVariable(CopyId copy, BitId bit) const {
  const auto input = inputs_.find({copy, bit});
  return input == inputs_.end() ? std::nullopt : std::optional(input->second);
}

bdd::BddAssignments Encoding::buildDelayAssignments(CopyId copy, bool isHeld) const {
  bdd::BddAssignments assignments;
  for (const Signal& signal : delayedSignals_[copy])
    assignments.emplace_back(getVariable(signal),
                             makeLiteral({copy, signal.bit, signal.delay - 1}));
  if (signals_.contains({copy, kHeldBit}))
    assignments.emplace_back(getVariable({copy, kHeldBit}), isHeld);
  return assignments;
}

const Effect& Encoding::getHeldEffect(CopyId copy) {
  std::unique_ptr<Effect>& effect = effects_[{copy, kHeldPc}];
  if (!effect) effect = std::make_unique<Effect>(manager_, buildDelayAssignments(copy, true));
  return *effect;
}

const Effect& Encoding::getEffect(CopyId copy, Pc pc) {
  std::unique_ptr<Effect>& effect = effects_[{copy, pc}];
  if (effect) return *effect;
  const Instruction& instruction = program_.code[pc];
  bdd::BddAssignments assignments = buildDelayAssignments(copy, false);
  for (const auto& [target, value] : slice_.steps[pc].updates) {
    const std::vector<bdd::Bdd> bits = buildBdds(copy, *value);
    for (const std::size_t i : slice_.bitIndices[target])
      assignments.emplace_back(getVariable({copy, program_.getBit(target, i)}), bits[i]);
  }
  std::vector<Pc> choicePcs{isRetimed(copy) ? instruction.next : pc};
  if (isRetimed(copy) && instruction.isBranch()) choicePcs.push_back(instruction.otherwise);
  Effect::Choices choices;
  for (const Pc choicePc : choicePcs)
    base::append(choices.at(base::toIndex(copies_[copy].getChooser(program_.code[choicePc]))),
                 listChoiceVariables(copy, choicePc));
  for (std::vector<bdd::BddVariable>& playerChoices : choices) {
    base::makeSet(playerChoices);
    for (std::size_t i = 0; isRetimed(copy) && i < playerChoices.size(); ++i)
      assignments.emplace_back(choiceBuffers_.at(playerChoices[i]),
                               manager_.makeLiteral(playerChoices[i]));
  }
  effect = std::make_unique<Effect>(manager_, std::move(assignments), std::move(choices));
  if (instruction.isBranch()) effect->condition = buildBdds(copy, *slice_.steps[pc].condition)[0];
  return *effect;
}

// A retimed copy acts on the choice that it made in the previous round.
std::vector<bdd::Bdd> Encoding::buildBdds(CopyId copy, const Cone& cone) const {
  return aig::buildBdds(program_.graph, cone.roots, [&](aig::NodeId node) {
    const auto [bit, isChoice] = program_.leaves[node];
    if (!isChoice) return makeLiteral({copy, bit});
    const bdd::BddVariable choice =
        bit == kBranchBit ? getBranchVariable(copy) : inputs_.at({copy, bit});
    return manager_.makeLiteral(isRetimed(copy) ? choiceBuffers_.at(choice) : choice);
  });
}

std::vector<bdd::BddVariable> Encoding::listChoiceVariables(CopyId copy, Pc pc) const {
  const Instruction& instruction = program_.code[pc];
  if (instruction.kind == Instruction::Kind::Choose) return {getBranchVariable(copy)};
  std::vector<bdd::BddVariable> inputs;
  for (std::size_t i = 0; i < instruction.inputCount; ++i) {
    const auto bit = base::toId<BitId>(base::toIndex(instruction.firstInput) + i);
    if (slice_.contains(bit)) inputs.push_back(inputs_.at({copy, bit}));
  }
  return inputs;
}

Effect::Effect(bdd::Manager& manager, bdd::BddAssignments newValues, Choices choiceVariables)
    : assignments(std::move(newValues)),
      substitution(manager, assignments),
      choices(std::move(choiceVariables)) {
  for (std::size_t player = 0; player < choices.size(); ++player)
    choiceSets[player] = manager.makeVariableSet(choices[player]);
}

}  // namespace tactus::detail::hyper
