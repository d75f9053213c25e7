// The definition of the public, opaque type `Model`.
#pragma once

#include <memory>
#include <variant>

#include "models/explicit/model.hpp"

namespace tactus::detail::models {

class SymbolicModelPool;

}  // namespace tactus::detail::models

namespace tactus {

struct Model {
  // Throws `std::bad_variant_access` for a symbolic model.
  [[nodiscard]] const detail::models::ExplicitModel& getExplicit() const {
    return std::get<detail::models::ExplicitModel>(representation);
  }

  std::variant<detail::models::ExplicitModel, std::shared_ptr<detail::models::SymbolicModelPool>>
      representation;
};

}  // namespace tactus
