#include "api/options.hpp"

#include <algorithm>
#include <format>
#include <vector>

#include "aig/options.hpp"
#include "base/ids.hpp"
#include "bdd/options.hpp"
#include "check/options.hpp"
#include "hyper/options.hpp"
#include "modal/options.hpp"
#include "models/symbolic/options.hpp"
#include "monitor/options.hpp"
#include "sat/options.hpp"
#include "synth/options.hpp"
#include "tactus/options.hpp"
#include "text/input_error.hpp"
#include "text/spelling.hpp"

std::vector<tactus::OptionInfo> tactus::listOptions() {
  std::vector<OptionInfo> options;
  detail::base::append(options, detail::sat::kSatOptionTable);
  detail::base::append(options, detail::modal::kModalOptionTable);
  detail::base::append(options, detail::synth::kSynthOptionTable);
  detail::base::append(options, detail::models::kSymbolicOptionTable);
  detail::base::append(options, detail::check::kCheckOptionTable);
  detail::base::append(options, detail::hyper::kHyperOptionTable);
  detail::base::append(options, detail::monitor::kMonitorOptionTable);
  detail::base::append(options, detail::bdd::kBddOptionTable);
  detail::base::append(options, detail::aig::kAigOptionTable);
  return options;
}

namespace tactus::detail::api {

void validateOptions(const OptionOverrides& overrides) {
  for (const auto& [name, value] : overrides) {
    const std::vector<OptionInfo> options = listOptions();
    const auto option = std::ranges::find(options, name, &OptionInfo::name);
    if (option == options.end()) {
      throw text::InputError(
          text::formatUnknownName("tuning option", name, options.size(),
                                  [&](std::size_t index) { return options[index].name; }));
    }
    if (value < option->minValue || value > option->maxValue) {
      throw text::InputError(
          std::format("the value {} of option '{}' is outside its range, {} to {}", value, name,
                      option->minValue, option->maxValue));
    }
  }
}

}  // namespace tactus::detail::api
