#include "models/symbolic/model_pool.hpp"

#include <utility>

namespace tactus::detail::models {

std::unique_ptr<SymbolicModel> SymbolicModelPool::acquire(base::Budget& budget,
                                                          const CheckpointCallback& callback) {
  if (const std::scoped_lock lock(mutex_); idleModel_) {
    idleModel_->beginJob(budget);
    return std::move(idleModel_);
  }
  ++constructionCount_;
  return std::make_unique<SymbolicModel>(*source_, budget, Reachability::Computed, callback);
}

void SymbolicModelPool::release(std::unique_ptr<SymbolicModel> model) {
  const std::scoped_lock lock(mutex_);
  idleModel_.swap(model);
}

}  // namespace tactus::detail::models
