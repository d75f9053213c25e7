// What the two jobs of the command `traffic` share.
#pragma once

#include <string_view>

#include "service/field.hpp"
#include "tactus/traffic.hpp"

namespace tactus::detail::service {

inline constexpr std::string_view kTrafficUsage =
    "give a formula and a model, as in: tactus traffic FORMULA_FILE MODEL_FILE; or -e FORMULA; or "
    "--fcd FILE";

inline constexpr Field kMlslField{.type = FieldType::Input,
                                  .member = "formula",
                                  .option = "-e,--formula",
                                  .valueName = "FORMULA",
                                  .help = "In place of its file, as in '<@ re(ego) ; free @>'",
                                  .fileOption = "FORMULA_FILE",
                                  .fileHelp = "An MLSL formula",
                                  .maxBytes = kMaxMlslBytes};

}  // namespace tactus::detail::service
