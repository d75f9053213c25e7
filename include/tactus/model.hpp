// Models: Kripke structures and concurrent games in JSON (docs/check.md), ISPL (docs/ispl.md),
// SMV (docs/smv.md) or AIGER. What these headers say of ISPL models holds for SMV and AIGER too.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tactus/limits.hpp"
#include "tactus/outcome.hpp"

namespace tactus {

struct Model;

struct ModelOptions {
  bool stutter = false;  // a state with no successor repeats for ever
  Limits limits = {};
};

// There is a model unless the verdict is `Error` or `Unknown`.
struct ModelResult : Outcome {
  std::shared_ptr<const Model> model;
};

// A Kripke structure in which every state is initial.
struct KripkeSketch {
  std::vector<std::string> states;
  std::map<std::string, std::vector<std::string>> successors;
  std::map<std::string, std::vector<std::string>> statesOfAtoms;
};

// The path "-" is standard input. A text is AIGER if it has that header, and otherwise ISPL or SMV
// if it starts with a word or a comment.
ModelResult readModelFile(const std::string& path, const ModelOptions& options = {});
ModelResult readModelText(const std::string& text, const ModelOptions& options = {});
ModelResult buildModel(const KripkeSketch& sketch, const ModelOptions& options = {});

// Whether `model` is symbolic: ISPL, SMV or AIGER.
bool isIspl(const Model& model);
// Several lines, with a line end after the last. Throws `std::invalid_argument` if `isIspl(model)`.
std::string modelToJson(const Model& model);

}  // namespace tactus
