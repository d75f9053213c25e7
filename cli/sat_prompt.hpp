// `tactus sat -i`.
#pragma once

#include "cli/console.hpp"
#include "tactus/sat.hpp"

namespace tactus::detail::cli {

// Each line is asked as `defaults` say.
ExitStatus runSatPrompt(const SatRequest& defaults);

}  // namespace tactus::detail::cli
