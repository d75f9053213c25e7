#include "models/smv/instantiation.hpp"

#include <algorithm>
#include <format>
#include <functional>
#include <set>
#include <utility>

#include "text/input_error.hpp"
#include "text/spelling.hpp"

namespace tactus::detail::models::smv {
namespace {

constexpr std::size_t kMaxEntityCount = 1'000'000;
constexpr std::size_t kMaxInstanceDepth = 200;
constexpr std::int64_t kMaxVariableWidth = 64;

// Instances come first, since a DEFINE may declare a name inside any of them. Variables come last,
// since their types may use any DEFINE.
class Instantiator {
 public:
  Instantiator(std::span<const Module> modules, SymbolTable& table, VariableTable& variables,
               ExpressionCompiler& compiler, base::Budget& budget)
      : modules_(modules),
        table_(table),
        variables_(variables),
        compiler_(compiler),
        budget_(budget) {
    for (const Module& module : modules) {
      if (moduleNames_.find(module.name))
        compiler.fail(std::format("the module {} is declared twice", module.name), module.name);
      moduleNames_.intern(module.name);
    }
  }

  void run() {
    if (!moduleNames_.find("main")) compiler_.fail("there is no MODULE main", modules_[0].name);
    const Module& main = findModule("main");
    if (!main.parameters.empty()) compiler_.fail("main cannot have parameters", main.parameters[0]);
    expandInstance(addInstance("", main, 0, main.name));
    for (const auto& [definition, instance] : remoteDefinitions_)
      declareMacro(*definition, instance);
    if (processNames_.size() > 1) declareProcessSelector(main.name);
    for (const auto& [declaration, instance] : pendingVariables_) {
      declareElements(*declaration, instance, [&](const std::string& name) {
        declareVariable(name, *declaration, instance);
      });
    }
  }

 private:
  enum class ModuleId : std::uint32_t {};
  using DeclareElement = std::function<void(const std::string&)>;

  [[nodiscard]] const Module& findModule(std::string_view name) const {
    const std::optional<ModuleId> id = moduleNames_.find(name);
    if (!id) compiler_.fail(text::formatUnknownName("module or type", name, moduleNames_), name);
    return modules_[base::toIndex(*id)];
  }

  void declare(const std::string& name, Entity entity, std::string_view sourceSpan) {
    budget_.poll();
    if (!table_.entities.try_emplace(name, entity).second)
      compiler_.fail(std::format("'{}' is declared twice", name), sourceSpan);
    if (table_.entities.size() > kMaxEntityCount)
      compiler_.fail(std::format("the model has more than {} names", kMaxEntityCount), sourceSpan);
  }

  // A parameter that it names is not followed, so that the clash is reported.
  std::string getDeclaredName(const Expression& name, InstanceId instance) {
    return name.kind == Expression::Kind::Name
               ? joinNames(table_.instances[instance].name, name.token)
               : compiler_.resolveName(name, instance);
  }

  void declareMacro(const Definition& definition, InstanceId instance) {
    declare(getDeclaredName(definition.name, instance), Macro{&definition.body, instance, false},
            definition.name.text);
  }

  InstanceId addInstance(const std::string& name, const Module& module, std::size_t process,
                         std::string_view sourceSpan) {
    std::vector<const Module*> included{&module};
    for (std::size_t next = 0; next < included.size(); ++next) {
      for (const std::string_view includedName : included[next]->includedModules) {
        if (std::ranges::contains(included, &findModule(includedName)))
          compiler_.fail(std::format("the module {} is included twice", includedName),
                         includedName);
        included.push_back(&findModule(includedName));
      }
    }
    const InstanceId instance = table_.instances.add({name, std::move(included), process});
    declare(name, instance, sourceSpan);
    return instance;
  }

  ArrayBounds compileBounds(const Expression& range, InstanceId instance) {
    const ArrayBounds bounds{compiler_.compileConstant(range.operands[0], instance),
                             compiler_.compileConstant(range.operands[1], instance)};
    if (bounds.first > bounds.last)
      compiler_.fail(std::format("the range {}..{} is empty", bounds.first, bounds.last),
                     range.text);
    return bounds;
  }

  // Declares the arrays of `declaration`, if it has any, and calls `declareElement` for each name
  // that is not an array.
  void declareElements(const Declaration& declaration, InstanceId instance,
                       const DeclareElement& declareElement) {
    std::vector names{getDeclaredName(declaration.name, instance)};
    for (const Expression& dimension : declaration.type.dimensions) {
      const ArrayBounds bounds = compileBounds(dimension, instance);
      if (bounds.last - bounds.first >= static_cast<std::int64_t>(kMaxEntityCount / names.size()))
        compiler_.fail(std::format("this array has more than {} elements", kMaxEntityCount),
                       dimension.text);
      for (const std::string& array : std::exchange(names, {})) {
        declare(array, bounds, declaration.name.text);
        for (std::int64_t index = bounds.first; index <= bounds.last; ++index)
          names.push_back(formatElementName(array, index));
      }
    }
    std::ranges::for_each(names, declareElement);
  }

  void expandInstance(InstanceId instance) {
    const std::vector<const Module*> modules = table_.instances[instance].modules;
    activeModules_.push_back(modules[0]);
    for (const Module* module : modules) {
      for (const Expression& constant : module->constants) table_.symbols.intern(constant.text);
      for (const Definition& definition : module->definitions) {
        if (definition.name.kind == Expression::Kind::Name) {
          declareMacro(definition, instance);
        } else {
          remoteDefinitions_.emplace_back(&definition, instance);
        }
      }
    }
    for (const Module* module : modules) {
      for (const Declaration& declaration : module->declarations) {
        if (declaration.type.moduleName.empty()) {
          pendingVariables_.emplace_back(&declaration, instance);
          continue;
        }
        declareElements(declaration, instance, [&](const std::string& name) {
          declareInstance(name, declaration, instance);
        });
      }
    }
    activeModules_.pop_back();
  }

  void declareInstance(const std::string& name, const Declaration& declaration, InstanceId parent) {
    const TypeSpecifier& type = declaration.type;
    const Module& module = findModule(type.moduleName);
    const auto reject = [&](std::string message) {
      compiler_.fail(std::move(message), type.moduleName);
    };
    if (declaration.role != VariableRole::State) reject("only VAR can declare a module instance");
    if (std::ranges::contains(activeModules_, &module))
      reject(std::format("the module {} contains itself", module.name));
    if (activeModules_.size() == kMaxInstanceDepth)
      reject(text::formatNestingError("the module hierarchy", kMaxInstanceDepth));
    if (module.parameters.size() != type.arguments.size()) {
      reject(std::format("the number of parameters of {} must be {}, not {}", module.name,
                         module.parameters.size(), type.arguments.size()));
    }
    std::size_t process = table_.instances[parent].process;
    if (type.kind == TypeSpecifier::Kind::Process) {
      process = processNames_.size();
      processNames_.push_back(name);
      declare(joinNames(name, "running"), RunningFlag{process}, type.moduleName);
    }
    for (std::size_t i = 0; i < module.parameters.size(); ++i) {
      declare(joinNames(name, module.parameters[i]), Macro{&type.arguments[i], parent, true},
              module.parameters[i]);
    }
    expandInstance(addInstance(name, module, process, declaration.name.text));
  }

  void declareProcessSelector(std::string_view sourceSpan) {
    VariableDomain domain{Scalar::Type::Symbolic, VariableRole::Input};
    for (const std::string& name : processNames_)
      domain.constants.push_back(makeSymbol(table_.symbols.intern(name)));
    table_.domains.add(std::move(domain));
    const VariableId selector = variables_.add({.name = "_process_selector_",
                                                .owner = {},
                                                .isAction = true,
                                                .domainSize = processNames_.size(),
                                                .symbols = processNames_});
    table_.processSelector = selector;
    declare("_process_selector_", selector, sourceSpan);
    declare("running", RunningFlag{0}, sourceSpan);
  }

  void addEnumerationValue(const Expression& value, InstanceId instance, Variable& variable,
                           VariableDomain& domain) {
    using enum Expression::Kind;
    if (value.kind == Name || value.kind == Member) {
      domain.type = Scalar::Type::Symbolic;
      domain.constants.push_back(makeSymbol(table_.symbols.intern(value.text)));
      variable.symbols.emplace_back(value.text);
    } else {
      const std::int64_t number = compiler_.compileConstant(value, instance);
      domain.constants.push_back(makeInteger(number));
      variable.symbols.push_back(std::to_string(number));
    }
  }

  VariableId addVariable(Variable variable, const Declaration& declaration, InstanceId instance) {
    using enum TypeSpecifier::Kind;
    const TypeSpecifier& type = declaration.type;
    const auto isTruthValue = [](const Expression& value) {
      return value.kind == Expression::Kind::Boolean;
    };
    if (type.kind == Boolean || (type.kind == Enumeration && type.arguments.size() == 2 &&
                                 std::ranges::all_of(type.arguments, isTruthValue)))
      return addBooleanVariable(std::move(variable), declaration.role, table_, variables_);
    VariableDomain domain{Scalar::Type::Integer, declaration.role};
    if (type.kind == Range) {
      const ArrayBounds bounds = compileBounds(type.arguments[0], instance);
      variable.type = VariableType::Integer;
      variable.minValue = bounds.first;
      variable.domainSize = static_cast<std::uint64_t>(bounds.last - bounds.first) + 1;
    } else if (type.kind == Enumeration) {
      std::set<std::string> seen;
      for (const Expression& value : type.arguments) {
        addEnumerationValue(value, instance, variable, domain);
        if (!seen.insert(variable.symbols.back()).second)
          compiler_.fail(std::format("the value {} is listed twice", value.text), value.text);
      }
      variable.domainSize = variable.symbols.size();
    } else {
      const std::int64_t width = compiler_.compileConstant(type.arguments[0], instance);
      if (width < 1 || width > kMaxVariableWidth) {
        compiler_.fail(std::format("the width of a variable must be from 1 to {}, not {}",
                                   kMaxVariableWidth, width),
                       type.arguments[0].text);
      }
      const bool isSigned = type.kind == SignedWord;
      domain.type = isSigned ? Scalar::Type::SignedWord : Scalar::Type::UnsignedWord;
      variable.type = isSigned ? VariableType::SignedWord : VariableType::UnsignedWord;
      variable.domainSize = std::uint64_t{2} << static_cast<unsigned>(width - 1);
    }
    table_.domains.add(std::move(domain));
    return variables_.add(std::move(variable));
  }

  void declareVariable(const std::string& name, const Declaration& declaration,
                       InstanceId instance) {
    const VariableId id = addVariable(
        {.name = name, .owner = {}, .isAction = declaration.role == VariableRole::Input},
        declaration, instance);
    declare(name, id, declaration.name.text);
    bitCount_ += variables_[id].getBitWidth();
    if (bitCount_ > kMaxModelBits)
      compiler_.fail(std::format("the variables have more than {} bits", kMaxModelBits),
                     declaration.name.text);
  }

  std::span<const Module> modules_;
  SymbolTable& table_;
  VariableTable& variables_;
  ExpressionCompiler& compiler_;
  base::Budget& budget_;
  base::NameTable<ModuleId> moduleNames_;  // parallel to `modules_`
  std::vector<const Module*> activeModules_;
  std::vector<std::string> processNames_{"main"};
  std::vector<std::pair<const Definition*, InstanceId>> remoteDefinitions_;
  std::vector<std::pair<const Declaration*, InstanceId>> pendingVariables_;
  std::size_t bitCount_ = 0;
};

}  // namespace

VariableId addBooleanVariable(Variable variable, VariableRole role, SymbolTable& table,
                              VariableTable& variables) {
  variable.symbols = {"FALSE", "TRUE"};
  variable.domainSize = 2;
  table.domains.add({Scalar::Type::Boolean, role});
  return variables.add(std::move(variable));
}

void instantiateModules(std::span<const Module> modules, SymbolTable& table,
                        VariableTable& variables, ExpressionCompiler& compiler,
                        base::Budget& budget) {
  Instantiator(modules, table, variables, compiler, budget).run();
}

}  // namespace tactus::detail::models::smv
