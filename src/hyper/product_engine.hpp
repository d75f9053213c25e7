// Decides a formula with only universal quantifiers on a program, in resumable slices of work.
//
// It builds the product circuit, and runs bounded model checking and IC3 on it, and on parts of it
// while it grows. A counterexample that the interpreter does not confirm refines the circuit: first
// to lassos, or to interpreted functions. Random simulation takes turns with all that.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "aig/safety_checker.hpp"
#include "hyper/options.hpp"
#include "hyper/product_builder.hpp"
#include "hyper/product_run.hpp"

namespace tactus::detail::hyper {

class ProductEngine {
 public:
  enum class Status : std::uint8_t { Running, Holds, Fails, OutOfMemory };

  // `body` is in `formula.formulas`.
  ProductEngine(const Program& program, HyperFormula& formula, logic::FormulaId body,
                base::Budget& budget);

  // Continues until it has taken `tickLimit` ticks in all.
  void runUntil(std::uint64_t tickLimit);

  [[nodiscard]] Status getStatus() const { return status_; }
  [[nodiscard]] std::size_t getLocationCount() const { return locationCount_; }
  // If the formula fails.
  HyperPlay takePlay() { return std::move(play_); }

 private:
  void restartBuilder();
  void stepBuilder();
  void stepChecker();
  void replayTrace(const aig::Trace& trace);
  void simulateRun();

  const Program& program_;
  const HyperFormula& formula_;
  base::Budget& budget_;
  HyperOptions options_;
  FormulaMonitor monitor_;
  Slice slice_;
  ConeCache cones_;  // of the interpreter
  ProductBuilder::Mode mode_;
  std::unique_ptr<ProductBuilder> builder_;
  std::unique_ptr<aig::SafetyChecker> checker_;
  std::uint64_t nextPartialCheck_ = 0;  // in ticks of the builder
  std::uint64_t checkerDeadline_ = 0;   // for a part of the circuit
  std::uint64_t tickCount_ = 0;         // without simulation
  std::uint64_t simulationTickCount_ = 0;
  std::uint64_t simulationCount_ = 0;
  std::size_t locationCount_ = 0;
  Status status_ = Status::Running;
  HyperPlay play_;
};

}  // namespace tactus::detail::hyper
