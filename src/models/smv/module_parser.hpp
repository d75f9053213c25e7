// Parses the modules of an SMV file, in the language of NuSMV 2.7.
#pragma once

#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "models/smv/syntax_tree.hpp"

namespace tactus::detail::models::smv {

// Whether the first token of `text` is MODULE, in any letter case.
bool startsWithModule(std::string_view text);

// Throws `InputError`.
std::vector<Module> parseModules(std::string_view text, base::Budget& budget);

}  // namespace tactus::detail::models::smv
