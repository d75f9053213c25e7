// Reads, builds and writes models. A text is AIGER if it has that header, SMV if it starts with
// MODULE, ISPL if it otherwise starts with a word or a comment, and else JSON.
#include "tactus/model.hpp"

#include <format>
#include <stdexcept>
#include <utility>

#include "aig/aiger.hpp"
#include "api/guarded.hpp"
#include "api/stored_formulas.hpp"
#include "io/files.hpp"
#include "models/aiger/aiger_model.hpp"
#include "models/explicit/json_model.hpp"
#include "models/explicit/model_builder.hpp"
#include "models/ispl/ispl_model.hpp"
#include "models/model.hpp"
#include "models/smv/module_parser.hpp"
#include "models/smv/smv_model.hpp"
#include "models/symbolic/model_pool.hpp"
#include "text/utf8.hpp"

namespace tactus {
namespace detail::api {
namespace {

template <class Make>
ModelResult buildModelResult(const ModelOptions& options, Make make) {
  ModelResult result;
  base::Budget budget(options.limits);
  static_cast<Outcome&>(result) = runGuarded([&] {
    result.model = std::make_shared<const Model>(make(budget));
    return Verdict::Holds;
  });
  return result;
}

// Returns `text` without a byte-order mark and leading whitespace.
std::string_view skipLeadingWhitespace(std::string_view text) {
  return text::stripLeadingSpaces(text::stripByteOrderMark(text));
}

Model readModel(const models::ByteSource& source, std::uint64_t knownSize, bool stutter,
                base::Budget& budget) {
  constexpr std::size_t kMaxMarkerLength = 4;
  std::string text;
  std::string chunk;
  const auto readMore = [&] {
    chunk.clear();
    budget.check();
    if (text.size() > models::kMaxModelTextBytes || !source(chunk)) return false;
    text += chunk;
    return true;
  };
  std::size_t whitespaceLength = 0;
  while (text.size() < whitespaceLength + kMaxMarkerLength && readMore())
    whitespaceLength =
        text.size() - skipLeadingWhitespace(std::string_view(text).substr(whitespaceLength)).size();
  const std::string_view start = skipLeadingWhitespace(text);
  if ((start.starts_with('#') || start.starts_with("//")) && start.contains("MODULE")) {
    throw text::InputError(
        "an SMV comment starts with --, and the C preprocessor is not run; apply cpp -P first",
        text, start.substr(0, 1));
  }
  if (!start.starts_with("--") && !start.starts_with("/--") &&
      text::getLeadingIdentifier(start).empty()) {
    models::checkModelSize(knownSize);
    return {models::readJsonModel(
        [&](std::string& next) {
          return text.empty() ? source(next) : !(next = std::exchange(text, {})).empty();
        },
        stutter, budget)};
  }
  while (readMore()) {
  }
  if (text.size() > models::kMaxModelTextBytes)
    throw text::InputError(
        std::format("the model is longer than {} MiB", models::kMaxModelTextBytes >> 20U));
  if (aig::hasAigerHeader(text)) {
    return {std::make_shared<models::SymbolicModelPool>(
        std::make_unique<models::AigerModel>(aig::readAiger(text, budget), budget))};
  }
  text = text::normalizeUnicode(text);
  if (models::smv::startsWithModule(text)) {
    auto smv = std::make_unique<models::smv::SmvModel>(std::move(text), budget);
    smv->stuttersAtDeadlocks = stutter;
    return {std::make_shared<models::SymbolicModelPool>(std::move(smv))};
  }
  auto ispl = std::make_unique<models::IsplModel>();
  ispl->text = std::move(text);
  ispl->stuttersAtDeadlocks = stutter;
  models::readIspl(*ispl, budget);
  return {std::make_shared<models::SymbolicModelPool>(std::move(ispl))};
}

}  // namespace
}  // namespace detail::api

ModelResult readModelFile(const std::string& path, const ModelOptions& options) {
  return detail::api::buildModelResult(options, [&](detail::base::Budget& budget) {
    detail::io::InputFile file(path);
    return detail::api::readModel([&](std::string& chunk) { return file.readSome(chunk, budget); },
                                  file.getFileSize(), options.stutter, budget);
  });
}

ModelResult readModelText(const std::string& text, const ModelOptions& options) {
  constexpr std::size_t kChunkBytes = 16384;
  return detail::api::buildModelResult(options, [&](detail::base::Budget& budget) {
    std::string_view rest = text;
    const auto source = [&](std::string& chunk) {
      chunk = rest.substr(0, kChunkBytes);
      rest.remove_prefix(chunk.size());
      return !chunk.empty();
    };
    return detail::api::readModel(source, text.size(), options.stutter, budget);
  });
}

bool detail::api::hasStoredFormulas(const Model& model) {
  const auto* pool = std::get_if<std::shared_ptr<models::SymbolicModelPool>>(&model.representation);
  return pool != nullptr &&
         (!(*pool)->getSource().formulas.empty() || (*pool)->getSource().formulaError.has_value());
}

bool isIspl(const Model& model) {
  return !std::holds_alternative<detail::models::ExplicitModel>(model.representation);
}

ModelResult buildModel(const KripkeSketch& sketch, const ModelOptions& options) {
  return detail::api::buildModelResult(options, [&](detail::base::Budget& budget) {
    detail::models::ModelBuilder builder(
        [](std::string_view) { return detail::text::SourceLocation(); }, budget);
    for (const std::string& state : sketch.states) builder.declareState(state);

    for (const auto& [from, successors] : sketch.successors) {
      for (const std::string& to : successors)
        builder.beginTransition(builder.internState(from), to);
    }
    for (const auto& [atom, states] : sketch.statesOfAtoms) {
      builder.internAtom(atom);
      for (const std::string& state : states) builder.addLabel(builder.internState(state), atom);
    }
    return Model{builder.build(options.stutter)};
  });
}

std::string modelToJson(const Model& model) {
  if (isIspl(model)) throw std::invalid_argument("an ISPL, SMV or AIGER model has no JSON form");
  return detail::models::writeJsonModel(model.getExplicit());
}

}  // namespace tactus
