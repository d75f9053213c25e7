// `NameTable` against `std::map`.
#include "base/interning.hpp"

#include <gtest/gtest.h>

#include <map>

#include "helpers/property.hpp"

namespace tactus::detail::test {
namespace {

enum class NameId : std::uint32_t {};

TEST(NameTable, AssignsTheSameIdsAsAReferenceMap) {
  checkProperty(300, [] {
    base::NameTable<NameId> table;
    std::map<std::string, NameId> referenceMap;
    for (int round = 0; round < 20; ++round) {
      std::vector<std::string> names(1 + generateBelow(5));
      for (std::string& name : names) {
        name = generateElement({"", "", "s", "thirteen_long"});
        for (std::size_t count = generateBelow(4); count > 0; --count)
          name += generateElement({'0', '1', '9', '/', ':'});
      }
      require(table.find(names[0]).has_value() == referenceMap.contains(names[0]), names[0]);
      const std::vector<NameId> ids = table.internAll(names);
      for (std::size_t i = 0; i < names.size(); ++i) {
        require(ids[i] == referenceMap.emplace(names[i], base::toId<NameId>(referenceMap.size()))
                              .first->second &&
                    table[ids[i]] == names[i],
                names[i]);
      }
    }
  });
}

}  // namespace
}  // namespace tactus::detail::test
