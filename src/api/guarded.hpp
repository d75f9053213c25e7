// The boundary at which the jobs' exceptions become verdicts.
#pragma once

#include <new>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "base/evidence_too_large.hpp"
#include "render/outcome_text.hpp"
#include "tactus/outcome.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::api {

// `job` returns the verdict. A self-check that fails throws `std::logic_error`.
template <class Job>
Outcome runGuarded(Job job) {
  Outcome outcome;
  try {
    outcome.verdict = job();
  } catch (const text::InputError& error) {
    outcome.verdict = Verdict::Error;
    outcome.error = error.getDiagnostic();
  } catch (const base::BudgetExhausted& exhausted) {
    outcome.reason = exhausted.getReason();
  } catch (const std::bad_alloc&) {
    outcome.reason = StopReason::Memory;
  } catch (const std::logic_error& failedCheck) {
    outcome.reason = StopReason::InternalError;
    outcome.error.message = failedCheck.what();
  }
  return outcome;
}

// An exhausted budget loses only the evidence, and a note says so.
template <class Add>
void tryAddEvidence(std::string_view evidenceName, std::vector<std::string>& notes, Add add) {
  const auto note = [&](std::string_view reason) {
    notes.push_back(std::string("no ").append(evidenceName).append(": ").append(reason));
  };
  try {
    add();
  } catch (const base::BudgetExhausted& exhausted) {
    note(render::formatStopReason(exhausted.getReason()));
  } catch (const std::bad_alloc&) {
    note(render::formatStopReason(StopReason::Memory));
  } catch (const base::EvidenceTooLarge& tooLarge) {
    note(tooLarge.what());
  }
}

}  // namespace tactus::detail::api
