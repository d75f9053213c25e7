#include "base/memory.hpp"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>

namespace tactus::detail::base {
namespace {

std::size_t getPageSize() {
  return static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

// The limits of a cgroup's ancestors also apply. The value "max" fails to parse and is ignored.
std::size_t readCgroupLimit(const std::string& mount, std::string group, const char* file,
                            std::size_t limit) {
  while (true) {
    std::size_t bytes = 0;
    if (std::ifstream(mount + group + file) >> bytes) limit = std::min(limit, bytes);
    const std::size_t slash = group.rfind('/');
    if (slash == std::string::npos) return limit;
    group.resize(slash);
  }
}

std::size_t readAvailableBytes() {
  std::size_t limit = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * getPageSize();
  std::ifstream groups("/proc/self/cgroup");
  // Each line is "hierarchy:controllers:path"; version 2 of the interface names no controllers.
  for (std::string hierarchy, controllers, path; std::getline(groups, hierarchy, ':') &&
                                                 std::getline(groups, controllers, ':') &&
                                                 std::getline(groups, path);) {
    if (controllers.empty()) {
      limit = readCgroupLimit("/sys/fs/cgroup", path, "/memory.max", limit);
    } else if (controllers == "memory") {
      limit = readCgroupLimit("/sys/fs/cgroup/memory", path, "/memory.limit_in_bytes", limit);
    }
  }
  return limit;
}

}  // namespace

std::size_t readResidentBytes() {
  std::size_t mappedPages = 0;
  std::size_t residentPages = 0;
  std::ifstream("/proc/self/statm") >> mappedPages >> residentPages;
  return residentPages * getPageSize();
}

std::size_t getDefaultMemoryCap() {
  static const std::size_t cap = readAvailableBytes() / 4 * 3;
  return cap;
}

}  // namespace tactus::detail::base
