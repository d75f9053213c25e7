// The names of an instantiated SMV model. Each entity has its full name, such as
// `cell.gate[2].out`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/interning.hpp"
#include "models/smv/scalar.hpp"
#include "models/smv/syntax_tree.hpp"
#include "models/symbolic/variable.hpp"

namespace tactus::detail::models::smv {

enum class InstanceId : std::uint32_t {};
inline constexpr InstanceId kMainInstance{0};

struct Instance {
  std::string name;                    // empty for main
  std::vector<const Module*> modules;  // its own, and those that ISA includes
  std::size_t process;                 // the one that it runs in, as a value of the selector
};

// A DEFINE, or a formal parameter with its actual one.
struct Macro {
  const Expression* body;
  InstanceId context;
  bool isParameter;
};

struct ArrayBounds {
  std::int64_t first;
  std::int64_t last;
};

// The `running` of a process.
struct RunningFlag {
  std::size_t process;
};

using Entity = std::variant<InstanceId, VariableId, Macro, ArrayBounds, RunningFlag>;

struct VariableDomain {
  Scalar::Type type;
  VariableRole role;
  std::vector<Scalar> constants = {};  // of an enumeration, by their codes
};

struct SymbolTable {
  [[nodiscard]] const Entity* findEntity(const std::string& name) const {
    const auto entry = entities.find(name);
    return entry == entities.end() ? nullptr : &entry->second;
  }

  // The common grammar reads `a[0]` as `a_0`. Returns the array element that `atom` may stand for.
  [[nodiscard]] std::optional<std::string> findElementName(std::string_view atom) const {
    std::string indices;
    for (std::size_t start = atom.find_last_not_of("0123456789");
         start != std::string_view::npos && start + 1 < atom.size() && atom[start] == '_';
         start = atom.find_last_not_of("0123456789")) {
      indices.insert(0, std::string("[").append(atom.substr(start + 1)).append("]"));
      atom = atom.substr(0, start);
      if (std::string name = std::string(atom) + indices; findEntity(name) != nullptr) return name;
    }
    return std::nullopt;
  }

  base::IdVector<InstanceId, Instance> instances;
  base::HashMap<std::string, Entity> entities;
  base::NameTable<SymbolId> symbols;
  base::IdVector<VariableId, VariableDomain> domains;
  std::optional<VariableId> processSelector;  // an input, if there is a process
};

inline std::string joinNames(const std::string& instanceName, std::string_view member) {
  return instanceName.empty() ? std::string(member) : (instanceName + ".").append(member);
}

inline std::string formatElementName(const std::string& arrayName, std::int64_t index) {
  return arrayName + "[" + std::to_string(index) + "]";
}

}  // namespace tactus::detail::models::smv
