#include "service/trace_editing.hpp"

#include <string_view>
#include <vector>

#include "base/minimal_subset.hpp"
#include "render/requirement_text.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::service {

std::string truncateTrace(MonitorRequest request, std::uint64_t stepCount) {
  const std::string trace = request.traceText;
  std::vector<std::size_t> lineEnds{0};
  for (std::string_view rest = trace; !rest.empty(); lineEnds.push_back(trace.size() - rest.size()))
    text::takeLine(rest);
  const auto hasTooManySteps = [&](std::size_t lineCount) {
    request.traceText = trace.substr(0, lineEnds[lineCount]);
    return tactus::monitor(request).step > stepCount;
  };
  return trace.substr(0,
                      lineEnds[base::findFirstTrue(0, lineEnds.size() - 1, hasTooManySteps) - 1]);
}

std::string appendStep(const MonitorRequest& request, std::span<const std::string> atoms) {
  if (request.format != TraceFormat::Text)
    throw text::InputError("steps can be added to a list of steps, but not to a table");
  std::string trace = request.traceText;
  if (!trace.empty() && !text::isLineEnd(trace.back())) trace += '\n';
  return trace + render::formatTraceStep(atoms) + "\n";
}

}  // namespace tactus::detail::service
