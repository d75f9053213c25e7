// `check` on a symbolic model.
#pragma once

#include "models/symbolic/model_pool.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::api {

CheckResult checkSymbolic(models::SymbolicModelPool& pool, const CheckRequest& request);

}  // namespace tactus::detail::api
