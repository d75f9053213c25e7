// Instantiates the modules of an SMV file, from `main` down, and declares their names.
#pragma once

#include <span>

#include "base/budget.hpp"
#include "models/smv/expression_compiler.hpp"
#include "models/smv/symbol_table.hpp"

namespace tactus::detail::models::smv {

// Fills `table` and `variables`, to which `compiler` refers. `modules` must outlive `table`.
// Throws `InputError`.
void instantiateModules(std::span<const Module> modules, SymbolTable& table,
                        VariableTable& variables, ExpressionCompiler& compiler,
                        base::Budget& budget);

// Adds a Boolean variable that has no entity.
VariableId addBooleanVariable(Variable variable, VariableRole role, SymbolTable& table,
                              VariableTable& variables);

}  // namespace tactus::detail::models::smv
