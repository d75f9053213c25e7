// The job `traffic`, on a snapshot.
#include <format>
#include <memory>
#include <optional>
#include <ranges>
#include <string>

#include "render/result_html.hpp"
#include "render/traffic_text.hpp"
#include "service/common_fields.hpp"
#include "service/jobs/jobs.hpp"
#include "service/jobs/traffic_fields.hpp"

namespace tactus::detail::service {
namespace {

constexpr std::size_t kMaxShownBreaches = 10;

constexpr Field kRoad{.type = FieldType::Input,
                      .member = "model",
                      .fileOption = "MODEL_FILE",
                      .fileHelp = "A snapshot of a road",
                      .maxBytes = kMaxRoadBytes};
constexpr Field kSvgFile{FieldType::OutputFile, "", "--svg", "FILE",
                         "Draw the road and the evidence"};

class TrafficReport : public BasicReport<TrafficResult> {
 public:
  explicit TrafficReport(JobContext& context)
      : BasicReport({}, kMlslField),
        request_{context.arguments.readInput(kMlslField), context.arguments.readInput(kRoad),
                 context.wantsView || context.arguments.has(kSvgFile), context.makeLimits("")} {
    result = tactus::traffic(request_);
    if (result.isErrorInModel) errorInput = &kRoad;
    if (!isAnswered(result)) return;
    if (!context.isJson) addBreachNotes();
    notes.append_range(result.notes);
  }

  std::optional<std::string> renderFile(const Field& /*field*/) override {
    return isAnswered(result) ? std::optional(result.svg) : std::nullopt;
  }

  // The evidence is the same in each run, and drawing it can take longer than finding it.
  [[nodiscard]] std::optional<std::string> renderPicture(std::string_view /*part*/,
                                                         render::PictureFormat /*format*/,
                                                         base::Budget& /*budget*/) const override {
    if (!isAnswered(result)) return std::nullopt;
    const TrafficResult drawn =
        tactus::traffic({request_.formula, request_.model, true, request_.limits});
    return isAnswered(drawn) ? std::optional(drawn.svg) : std::nullopt;
  }

 private:
  std::string formatAnswer() override { return render::formatTrafficResult(result); }
  std::optional<render::Html> renderAnswer() override { return render::renderTrafficHtml(result); }

  void addBreachNotes() {
    for (const std::string& breach : result.breaches | std::views::take(kMaxShownBreaches))
      notes.push_back(render::formatSanityViolation(breach));
    if (result.breaches.size() > kMaxShownBreaches)
      notes.push_back(
          std::format("{} cars violate them in all, which --json lists", result.breaches.size()));
  }

  TrafficRequest request_;
};

std::unique_ptr<Report> checkRoad(JobContext& context) {
  context.arguments.set(kMlslField, InputValue{"true", std::nullopt});
  auto report = std::make_unique<TrafficReport>(context);
  if (isAnswered(report->result)) return nullptr;
  return report;
}

}  // namespace

JobDescriptor describeTrafficJob() {
  return {.name = "traffic",
          .command = "traffic",
          .summary = "Does a motorway snapshot, or a recording, satisfy an MLSL formula?",
          .exitStatusHelp = "0 holds, 1 fails",
          .fields = {&kMlslField, &kRoad, &kSvgFile, &kBatchField, &kJsonField},
          .exclusiveGroups = {{&kMlslField, &kBatchField}, {&kSvgFile, &kBatchField}},
          .outputFormats = {&kJsonField},
          .requiredGroups = {{&kMlslField, &kBatchField}, {&kRoad}},
          .usage = kTrafficUsage,
          .batchInput = &kMlslField,
          .run = makeReport<TrafficReport>,
          .prepareBatch = checkRoad};
}

}  // namespace tactus::detail::service
