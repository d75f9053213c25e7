// Decides a `SafetyProblem` in resumable slices of work. Bounded model checking and IC3 take turns
// on the cone of influence. Their evidence is checked on the whole problem before the answer.
#pragma once

#include <cstdint>
#include <memory>

#include "aig/safety_problem.hpp"

namespace tactus::detail::aig {

class SafetyChecker {
 public:
  SafetyChecker(SafetyProblem problem, base::Budget& budget);
  SafetyChecker(const SafetyChecker&) = delete;
  SafetyChecker& operator=(const SafetyChecker&) = delete;
  ~SafetyChecker();

  [[nodiscard]] const SafetyProblem& getProblem() const { return problem_; }
  // Continues for about `tickQuota` ticks, and returns how many it took. A tick takes about as long
  // as a BDD step.
  std::uint64_t run(std::uint64_t tickQuota);
  // A `Trace` if a bad step is reachable, and an `Invariant` if none is.
  [[nodiscard]] const SafetyEvidence& getEvidence() const { return evidence_; }

 private:
  class Engines;

  SafetyProblem problem_;
  base::Budget& budget_;
  std::unique_ptr<Engines> engines_;  // from the first slice until the problem is decided
  SafetyEvidence evidence_;
};

}  // namespace tactus::detail::aig
