// The fields that several jobs have.
#pragma once

#include <string_view>

#include "logic/parser.hpp"
#include "service/field.hpp"
#include "tactus/limits.hpp"
#include "tactus/specification.hpp"
#include "tactus/syntax.hpp"

namespace tactus::detail::service {

// A formula as an argument, or in a file.
consteval Field makeFormulaField(std::string_view member, std::string_view help) {
  return {.type = FieldType::Input,
          .member = member,
          .option = "FORMULA",
          .help = help,
          .fileOption = "-f,--file",
          .fileHelp = "Read the formula from a file; - is standard input",
          .maxBytes = logic::kMaxFormulaBytes};
}

inline constexpr Field kSyntaxField{FieldType::Text, "syntax", "--syntax", "NAME",
                                    "Read formulas as another tool does: spot, tatl or tatl-ocaml"};
inline constexpr Field kParametersField{FieldType::Names, "params", "--param", "NAME=VALUE",
                                        "Replace an integer constant that the file defines"};
inline constexpr Field kEnglishField{
    FieldType::Flag, "english", "--english", "",
    "The formula is a sentence, or the file has one requirement a line"};
inline constexpr Field kFiniteField{FieldType::Flag, "finite", "--finite", "",
                                    "Read LTL over finite, non-empty traces"};
inline constexpr Field kTuningField{FieldType::Names, "options", "--option", "NAME=VALUE",
                                    "Set a tuning option"};
inline constexpr Field kThreadsField{
    FieldType::Count, "threads", "--threads", "N",
    "Threads for a long search (default: the machine's; 1 in a batch)"};

// The command's modes of operation.
inline constexpr Field kBatchField{FieldType::Text, "", "--batch", "FILE",
                                   "Answer one problem a line, in order"};
inline constexpr Field kJsonField{FieldType::Flag, "", "--json", "",
                                  "Print one JSON object on one line"};
inline constexpr Field kInteractiveField{FieldType::Flag, "", "-i,--interactive", "",
                                         "Work at a prompt"};

// All throw `InputError`.
Syntax getSyntax(const Arguments& arguments);
Specification readSpecification(Arguments& arguments, const Field& input);
Parameters parseParameters(const Arguments& arguments);
OptionOverrides parseTuningOptions(const Arguments& arguments);

}  // namespace tactus::detail::service
