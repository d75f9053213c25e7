// Keeps a built `SymbolicModel` between jobs, so that a batch or a prompt builds it once. A job
// takes it out of the pool, so a concurrent job builds its own.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>

#include "models/symbolic/symbolic_model.hpp"

namespace tactus::detail::models {

class SymbolicModelPool {
 public:
  explicit SymbolicModelPool(std::unique_ptr<const FrontEnd> source) : source_(std::move(source)) {}

  [[nodiscard]] const FrontEnd& getSource() const { return *source_; }
  // `callback` is for the construction of a new model.
  std::unique_ptr<SymbolicModel> acquire(base::Budget& budget,
                                         const CheckpointCallback& callback = {});
  void release(std::unique_ptr<SymbolicModel> model);
  // Includes the constructions that were abandoned.
  [[nodiscard]] std::uint32_t getConstructionCount() const { return constructionCount_; }

 private:
  std::unique_ptr<const FrontEnd> source_;
  std::atomic<std::uint32_t> constructionCount_ = 0;
  std::mutex mutex_;
  std::unique_ptr<SymbolicModel> idleModel_;
};

}  // namespace tactus::detail::models
