// Thrown in place of evidence that exceeds a fixed size. The verdict stands.
#pragma once

#include <stdexcept>

namespace tactus::detail::base {

// `what` gives the reason, for a note.
class EvidenceTooLarge : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace tactus::detail::base
