// Layout by Graphviz.
#include <graphviz/gvc.h>

#include <future>
#include <memory>
#include <semaphore>
#include <system_error>
#include <thread>

#include "io/shared_library.hpp"
#include "render/dot_graph.hpp"

namespace tactus::detail::render {

namespace {

constexpr std::chrono::milliseconds kLayoutPollInterval{2};

// NOLINTBEGIN(misc-const-correctness): it cannot see what a function that is looked up takes
std::string callGraphviz(const std::string& dot, const char* format) {
  static const io::SharedLibrary graphviz(TACTUS_GRAPHVIZ);
  static GVC_t* const context = TACTUS_FUNCTION(graphviz, gvContext)();

  const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph(
      TACTUS_FUNCTION(graphviz, agmemread)(dot.c_str()), TACTUS_FUNCTION(graphviz, agclose));
  if (!graph || TACTUS_FUNCTION(graphviz, gvLayout)(context, graph.get(), "dot") != 0)
    throw text::InputError("Graphviz cannot lay the graph out");
  char* bytes = nullptr;
  unsigned length = 0;
  const bool isDrawn =
      TACTUS_FUNCTION(graphviz, gvRenderData)(context, graph.get(), format, &bytes, &length) == 0;
  std::string document = isDrawn ? std::string(bytes, length) : "";
  TACTUS_FUNCTION(graphviz, gvFreeRenderData)(bytes);
  TACTUS_FUNCTION(graphviz, gvFreeLayout)(context, graph.get());
  if (document.empty()) throw text::InputError("Graphviz cannot draw the graph");
  return document;
}
// NOLINTEND(misc-const-correctness)

}  // namespace

// Graphviz cannot be stopped. When the budget is exhausted, its thread stays detached.
std::string runGraphviz(std::string dot, const char* format, base::Budget& budget) {
  // The library's state is global.
  static std::binary_semaphore graphvizSemaphore(1);
  while (!graphvizSemaphore.try_acquire_for(kLayoutPollInterval)) budget.check();
  std::shared_ptr<void> lock(nullptr, [](void*) { graphvizSemaphore.release(); });
  budget.check();
  std::packaged_task<std::string()> layout(
      [dot = std::move(dot), format, lock = std::move(lock)]() mutable {
        const std::shared_ptr<void> scopedLock = std::move(lock);
        return callGraphviz(dot, format);
      });
  std::future<std::string> output = layout.get_future();
  try {
    std::thread(std::move(layout)).detach();
  } catch (const std::system_error&) {
    // There is no address space left for the thread's stack.
    throw base::BudgetExhausted(StopReason::Memory);
  }
  while (output.wait_for(kLayoutPollInterval) == std::future_status::timeout) budget.check();
  return output.get();
}

std::optional<std::string> renderSvg(const DotGraph& graph, base::Budget& budget) {
  if (!isDrawable(graph)) return std::nullopt;
  const std::string document = runGraphviz(renderDot(graph), "svg", budget);
  const std::size_t start = document.find("<svg");
  return document.substr(start, document.rfind('>') + 1 - start);
}

}  // namespace tactus::detail::render
