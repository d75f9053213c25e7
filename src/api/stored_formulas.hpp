// What a front end needs to know of a model before it builds a request without a formula.
#pragma once

#include "tactus/model.hpp"

namespace tactus::detail::api {

// Whether the model's file has formulas of its own, valid or not.
bool hasStoredFormulas(const Model& model);

}  // namespace tactus::detail::api
