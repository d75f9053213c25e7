#include "modal/frame_condition.hpp"

#include <cstdint>
#include <utility>
#include <vector>

#include "base/ids.hpp"
#include "base/interning.hpp"
#include "logic/frames.hpp"

namespace tactus::detail::modal {

bool satisfiesFrameCondition(const models::ExplicitModel& model, FrameClass frames,
                             base::Budget& budget) {
  using models::ModelState;
  // The states of a cluster have the same successors, so sets are compared by id first.
  enum class SetId : std::uint32_t {};
  base::SequenceTable<SetId, ModelState> sets;
  base::IdVector<ModelState, SetId> successors;
  for (const ModelState state : base::makeIdRange<ModelState>(model.size())) {
    budget.poll();
    const auto targets = model.transitions.getTargets(state);
    std::vector<ModelState> sorted(targets.begin(), targets.end());
    base::makeSet(sorted);
    successors.add(sets.intern(sorted));
  }
  const auto isSubset = [&](ModelState part, ModelState whole) {
    return successors[part] == successors[whole] ||
           base::isSubset(sets[successors[part]], sets[successors[whole]]);
  };
  const logic::FrameInfo& info = logic::getFrameInfo(frames);
  for (const ModelState source : successors.getIds()) {
    const auto targets = sets[successors[source]];
    if ((info.isSerial && targets.empty()) ||
        (info.isReflexive && !base::setContains(targets, source)))
      return false;
    for (const ModelState target : targets) {
      budget.poll();
      if ((info.isSymmetric && !base::setContains(sets[successors[target]], source)) ||
          (info.isTransitive && !isSubset(target, source)) ||
          (info.isEuclidean && !isSubset(source, target)))
        return false;
    }
  }
  return true;
}

}  // namespace tactus::detail::modal
