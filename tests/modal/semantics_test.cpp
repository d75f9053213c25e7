// Compares `sat` on frames and knowledge with the model checker on all small Kripke structures.
#include <gmock/gmock.h>

#include <array>
#include <cstddef>
#include <format>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "helpers/property.hpp"
#include "logic/frames.hpp"
#include "modal/frame_condition.hpp"
#include "models/model.hpp"
#include "tactus/check.hpp"
#include "tactus/sat.hpp"

namespace tactus::detail::test {
namespace {

constexpr unsigned kStateCount = 3;
constexpr unsigned kRelationCount = 1U << (kStateCount * kStateCount);
// The sets of states where p is true, up to a permutation.
constexpr std::array kValuations{0U, 1U, 3U, 7U};

// NOLINTNEXTLINE(misc-no-recursion): `size` bounds the depth
std::string generateFormula(std::size_t size, std::initializer_list<const char*> boxes) {
  if (size == 0) return generateElement({"p", "~p"});
  if (generateBelow(3) > 0) {
    const char* negation = generateElement({"", "~"});
    const char* box = generateElement(boxes);
    return std::format("{0}{1} {0}{2}", negation, box, generateFormula(size - 1, boxes));
  }
  const std::size_t leftSize = generateBelow(size);
  const std::string left = generateFormula(leftSize, boxes);
  const char* op = generateElement({"&", "|", "->", "<->"});
  return std::format("({} {} {})", left, op, generateFormula(size - 1 - leftSize, boxes));
}

std::string generateConjunction(std::initializer_list<const char*> boxes) {
  std::string text = generateFormula(5, boxes);
  for (const std::size_t size : {2U, 3U, 4U}) text += " & " + generateFormula(size, boxes);
  return text;
}

// A model survives JSON and `check`, and an unsatisfiable formula holds nowhere in `structures`.
// Each heuristic is off or at its extreme.
void requireAgreement(SatRequest request, const Model& structures) {
  request.wantsModel = true;
  for (const char* name : {"modal.solver-nodes", "modal.subsumption", "modal.pure-atoms",
                           "modal.local-witnesses", "modal.solver-growth", "modal.restart-worlds"})
    request.limits.options[name] = generateElement({0, 1});
  const SatResult result = tactus::sat(request);
  if (result.verdict == Verdict::Unsat) {
    require(tactus::check(structures, {.formula = request.formula}).results.at(0).states.empty(),
            request.formula);
    return;
  }
  require(result.model != nullptr, request.formula + ": " + result.error.message);
  const ModelResult stored = readModelText(modelToJson(*result.model));
  require(tactus::check(*stored.model, {.formula = request.formula}).verdict == Verdict::Holds,
          request.formula);
}

bool hasTransition(unsigned relation, unsigned from, unsigned to) {
  return (relation >> (kStateCount * from + to) & 1U) != 0;
}

bool isInClass(unsigned relation, const logic::FrameInfo& info) {
  const auto has = [&](unsigned from, unsigned to) { return hasTransition(relation, from, to); };
  for (unsigned triple = 0; triple < kStateCount * kStateCount * kStateCount; ++triple) {
    const unsigned x = triple % kStateCount;
    const unsigned y = triple / kStateCount % kStateCount;
    const unsigned z = triple / kStateCount / kStateCount;
    if ((info.isSerial && !has(x, 0) && !has(x, 1) && !has(x, 2)) ||
        (info.isReflexive && !has(x, x)) || (info.isSymmetric && has(x, y) && !has(y, x)) ||
        (info.isTransitive && has(x, y) && has(y, z) && !has(x, z)) ||
        (info.isEuclidean && has(x, y) && has(x, z) && !has(y, z)))
      return false;
  }
  return true;
}

void addStructure(KripkeSketch& sketch, unsigned relation, unsigned valuation) {
  const auto getName = [&](unsigned state) {
    return std::format("r{}v{}s{}", relation, valuation, state);
  };
  for (unsigned from = 0; from < kStateCount; ++from) {
    sketch.states.push_back(getName(from));
    if ((valuation >> from & 1U) != 0) sketch.statesOfAtoms["p"].push_back(getName(from));
    for (unsigned to = 0; to < kStateCount; ++to) {
      if (hasTransition(relation, from, to))
        sketch.successors[getName(from)].push_back(getName(to));
    }
  }
}

TEST(Frames, SatAgreesWithCheckOnAllStructuresOfThreeStates) {
  for (const logic::FrameInfo& info : logic::kFrameTable) {
    SCOPED_TRACE(info.name);
    KripkeSketch sketch;
    for (unsigned relation = 0; relation < kRelationCount; ++relation) {
      if (!isInClass(relation, info)) continue;
      for (const unsigned valuation : kValuations) addStructure(sketch, relation, valuation);
    }
    const ModelResult structures = buildModel(sketch);
    checkProperty(150, [&] {
      requireAgreement(
          {.formula = generateConjunction({"Box"}), .frames = logic::parseFrameClass(info.name)},
          *structures.model);
    });
  }
}

TEST(Frames, TheSelfCheckAcceptsExactlyTheRelationsOfTheClass) {
  base::Budget budget;
  for (unsigned relation = 0; relation < kRelationCount; ++relation) {
    KripkeSketch sketch;
    addStructure(sketch, relation, 0);
    const ModelResult structure = buildModel(sketch);
    for (const logic::FrameInfo& info : logic::kFrameTable) {
      EXPECT_EQ(modal::satisfiesFrameCondition(structure.model->getExplicit(),
                                               logic::parseFrameClass(info.name), budget),
                isInClass(relation, info))
          << info.name << " " << relation;
    }
  }
}

// The disjoint union of all structures with three states, three agents and one atom. Every state
// has a transition to itself alone.
Model buildEpistemicStructures() {
  // For each partition, the one class that is not a singleton, as a set of states.
  constexpr std::array kClasses{0U, 3U, 5U, 6U, 7U};
  models::ExplicitModel model;
  const logic::AtomId atom = model.addAtom("p");
  const std::array agents{model.addAgent("a"), model.addAgent("b"), model.addAgent("c")};
  std::vector<models::Transition> transitions;
  const auto listStates = [&](unsigned bits) {
    models::ExplicitModel::StateList states;
    for (unsigned state = 0; state < kStateCount; ++state) {
      if ((bits >> state & 1U) != 0)
        states.push_back(base::toId<models::ModelState>(model.size() + state));
    }
    return states;
  };
  for (std::size_t code = 0; code < kValuations.size() * 5 * 5 * 5; ++code) {
    std::size_t digits = code;
    for (const logic::AgentId agent : agents) {
      model.indistinguishable[agent].push_back(listStates(kClasses.at(digits % kClasses.size())));
      digits /= kClasses.size();
    }
    base::append(model.labels[atom], listStates(kValuations.at(digits)));
    for (unsigned state = 0; state < kStateCount; ++state) {
      const models::ModelState id = model.states.intern(std::to_string(model.size()));
      model.initial.push_back(id);
      transitions.push_back({id, id});
    }
  }
  base::Budget budget;
  model.transitions = models::TransitionRelation(model.size(), transitions, budget);
  return {std::move(model)};
}

TEST(Knowledge, SatAgreesWithCheckOnAllStructuresOfThreeStates) {
  const Model structures = buildEpistemicStructures();
  checkProperty(1000, [&] {
    requireAgreement({.formula = generateConjunction({"K{a}", "K{b}", "K{c}", "EK{a,b}", "DK{a,b}",
                                                      "DK{a,b,c}", "CK{a,b}", "CK{b,c}"})},
                     structures);
  });
}

TEST(Knowledge, CombinesWithEachFrameClass) {
  const Model structures = buildEpistemicStructures();
  checkProperty(400, [&] {
    requireAgreement({.formula = "Box true & " + generateConjunction({"Box", "Box", "K{a}", "K{b}",
                                                                      "DK{a,b}", "CK{a,b}"}),
                      .frames = static_cast<FrameClass>(generateBelow(logic::kFrameTable.size()))},
                     structures);
  });
}

}  // namespace
}  // namespace tactus::detail::test
