// The jobs `english` and `explain`, which share a command.
#include <optional>
#include <string>

#include "render/outcome_text.hpp"
#include "render/requirement_text.hpp"
#include "render/result_html.hpp"
#include "service/common_fields.hpp"
#include "service/jobs/jobs.hpp"
#include "tactus/english.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::service {
namespace {

constexpr std::string_view kEnglishUsage =
    "give a sentence, as in: tactus english 'grant responds to request'";

constexpr Field kSentences{
    .type = FieldType::Input,
    .member = "specification",
    .option = "SENTENCE",
    .help = "For example 'grant responds to request'",
    .fileOption = "-f,--file",
    .fileHelp = "Read one requirement a line, or FRET's JSON; - is standard input",
    .maxBytes = logic::kMaxFormulaBytes};
constexpr Field kCheckRequirements{FieldType::Flag, "check", "--check", "",
                                   "Find conflicting, redundant and vacuous requirements"};
constexpr Field kEnvironmentSignals{FieldType::Names, "inputs", "--inputs", "a,b",
                                    "The environment's signals: also check realizability"};
constexpr Field kMaxConflicts{FieldType::Count, "max_conflicts", "--max-conflicts", "N",
                              "Report at most N independent conflicts (default: 10)"};
constexpr Field kReadBack{FieldType::Flag, "", "--read-back", "",
                          "Say in plain words what each sentence means"};
constexpr Field kExplain{FieldType::Flag, "", "--explain", "", "Turn LTL into English"};

class EnglishReport : public BasicReport<EnglishResult> {
 public:
  explicit EnglishReport(JobContext& context)
      : BasicReport({}, kSentences),
        isList_(context.arguments.getPath(kSentences)),
        readsBack_(context.arguments.getFlag(kReadBack)) {
    EnglishRequest request{context.arguments.readInput(kSentences),
                           context.arguments.getFlag(kCheckRequirements),
                           context.makeLimits("requirement")};
    if (context.arguments.has(kEnvironmentSignals)) {
      std::erase(request.inputs.emplace(context.arguments.getNames(kEnvironmentSignals)), "");
      request.wantsCheck = true;
    }
    if (context.arguments.has(kMaxConflicts))
      request.maxConflictCount = context.arguments.getCount(kMaxConflicts);
    if (context.wantsView && request.wantsCheck) {
      const EnglishResult unchecked = tactus::english({request.text, false, request.limits});
      if (isAnswered(unchecked)) context.showPreview(render::renderEnglishHtml(unchecked));
    }
    result = tactus::english(request);
    if (!context.isJson)
      notes = isAnswered(result) ? render::listEnglishNotes(result) : result.notes;
  }

  std::string formatLine() override {
    return readsBack_ && result.verdict == Verdict::Done
               ? text::makePrintable(text::joinStrings(result.meanings, " "))
               : render::formatEnglishLine(result);
  }
  std::vector<std::string> listLineNotes() override {
    // Each note starts with the name of its requirement, which is "line 1" in every line of a
    // batch.
    constexpr std::string_view kDefaultName = "line 1: ";
    std::vector<std::string> lineNotes = result.notes;
    for (std::string& note : lineNotes) {
      if (note.starts_with(kDefaultName)) note.erase(0, kDefaultName.size());
    }
    return lineNotes;
  }

 private:
  std::string formatAnswer() override {
    if (!readsBack_) return render::formatEnglishResult(result, isList_);
    if (result.verdict == Verdict::Done) return render::formatMeanings(result);
    return render::formatEnglishResult(result, isList_) + "\n\n" + render::formatMeanings(result);
  }
  std::optional<render::Html> renderAnswer() override { return render::renderEnglishHtml(result); }

  bool isList_;
  bool readsBack_;
};

class ExplainReport : public BasicReport<ExplainResult> {
 public:
  explicit ExplainReport(JobContext& context) : BasicReport({}, kSentences) {
    const std::string formula = context.arguments.readInput(kSentences);
    result = explain(formula, context.makeLimits(""), getSyntax(context.arguments));
  }

  std::string formatLine() override {
    if (!isAnswered(result)) return render::formatVerdict(result);
    const std::string line = text::joinStrings(result.sentences, ") and (");
    return result.sentences.size() == 1 ? line : "(" + line + ")";
  }

 private:
  std::string formatAnswer() override { return text::joinStrings(result.sentences, "\n"); }
  std::optional<render::Html> renderAnswer() override {
    return render::renderExplanationHtml(result);
  }
};

}  // namespace

JobDescriptor describeEnglishJob() {
  return {.name = "english",
          .command = "english",
          .summary = "Turn requirements in controlled English into LTL, and check them",
          .exitStatusHelp = "0 done, 1 the requirements conflict or are unrealizable",
          .fields = {&kSentences, &kCheckRequirements, &kEnvironmentSignals, &kMaxConflicts,
                     &kReadBack, &kTuningField, &kThreadsField, &kBatchField, &kJsonField},
          .exclusiveGroups = {{&kSentences, &kBatchField}},
          .requiredGroups = {{&kSentences, &kBatchField}},
          .usage = kEnglishUsage,
          .batchInput = &kSentences,
          .run = makeReport<EnglishReport>};
}

JobDescriptor describeExplainJob() {
  return {.name = "explain",
          .command = "english",
          .selector = &kExplain,
          .fields = {&kSentences, &kExplain, &kSyntaxField, &kBatchField, &kJsonField},
          .exclusiveGroups = {{&kSentences, &kBatchField}},
          .requiredGroups = {{&kSentences, &kBatchField}},
          .usage = kEnglishUsage,
          .batchInput = &kSentences,
          .run = makeReport<ExplainReport>};
}

}  // namespace tactus::detail::service
