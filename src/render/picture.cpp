#include "render/picture.hpp"

#include <format>
#include <new>

#include "base/evidence_too_large.hpp"
#include "render/outcome_text.hpp"
#include "render/tikz.hpp"

namespace tactus::detail::render {

std::string renderPicture(PictureFormat format, const std::function<DotGraph()>& buildGraph,
                          const std::string& verdict, base::Budget& budget,
                          std::vector<std::string>& notes) {
  std::string reason;
  try {
    const DotGraph graph = buildGraph();
    if (format == PictureFormat::Dot) return renderDot(graph);
    if (isDrawable(graph)) {
      return format == PictureFormat::Svg ? renderSvg(graph, budget).value_or("")
                                          : renderTikz(graph, budget);
    }
    reason = std::format("it has over {} states or {} edges", kMaxSvgNodes, kMaxSvgEdges);
  } catch (const base::BudgetExhausted& exhausted) {
    reason = formatStopReason(exhausted.getReason());
  } catch (const base::EvidenceTooLarge& tooLarge) {
    reason = tooLarge.what();
  } catch (const std::bad_alloc&) {
    reason = formatStopReason(StopReason::Memory);
  }
  notes.push_back("no picture: " + reason);
  const DotGraph captionOnly{.caption = {verdict, notes.back()}, .nodes = {}, .edges = {}};
  if (format == PictureFormat::Svg) return renderTextSvg(captionOnly.caption);
  return format == PictureFormat::Dot ? renderDot(captionOnly) : renderTikz(captionOnly, budget);
}

}  // namespace tactus::detail::render
