#include "cli/self_description.hpp"

#include <CLI/Validators.hpp>
#include <format>
#include <string>
#include <vector>

#include "cli/console.hpp"

namespace tactus::detail::cli {
namespace {

std::vector<const CLI::App*> listCommands(const CLI::App& app) {
  return app.get_subcommands([](const CLI::App* command) { return !command->get_group().empty(); });
}

std::vector<const CLI::Option*> listVisibleOptions(const CLI::App& command) {
  return command.get_options(
      [](const CLI::Option* option) { return !option->get_group().empty(); });
}

std::string escapeRoff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) {
    if (c == '\'')
      escaped += "\\(aq";
    else if (c == '\\')
      escaped += "\\e";
    else if (c == '~')
      escaped += "\\(ti";
    else
      escaped += c == '-' ? "\\-" : std::string(1, c);
  }
  return escaped;
}

std::string renderManualPage(const CLI::App& app) {
  std::string page = std::format(
      ".\\\" -*- coding: UTF-8 -*-\n.TH TACTUS 1 \"\" \"{}\"\n.SH NAME\ntactus \\- a workbench for "
      "temporal and strategic logic\n"
      ".SH SYNOPSIS\n.B tactus\n.I COMMAND\n.RI [ ARGUMENTS ]\n.SH COMMANDS\n",
      app.version());
  for (const CLI::App* command : listCommands(app)) {
    page += std::format(".SS tactus {}\n{}\n", command->get_name(),
                        escapeRoff(command->get_description()));
    for (const CLI::Option* option : listVisibleOptions(*command)) {
      if (option == command->get_help_ptr()) continue;
      page += std::format(
          ".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n",
          escapeRoff(option->get_name(option->get_positional(), !option->get_positional())),
          escapeRoff(option->get_expected_max() == 0 ? "" : option->get_type_name()),
          escapeRoff(option->get_description()));
    }
    if (!command->get_footer().empty()) page += ".PP\n" + escapeRoff(command->get_footer()) + "\n";
  }
  return page +
         ".SH SEE ALSO\nThe manual and the examples are in\n.I share/doc/tactus\nof the "
         "installation.";
}

// What starts with no dash is left to Bash, which offers files.
std::string renderBashCompletion(const CLI::App& app) {
  std::string names = "--help --version";
  std::string cases;
  for (const CLI::App* command : listCommands(app)) {
    names += " " + command->get_name();
    cases += std::format("    {}) words='", command->get_name());
    for (const CLI::Option* option : listVisibleOptions(*command)) {
      for (const std::string& name : option->get_lnames()) cases += " --" + name;
    }
    cases += "' ;;\n";
  }
  return std::format(
      "_tactus() {{\n  local words=\n  [[ $2 == -* ]] && case ${{COMP_WORDS[1]}} in\n{}  esac\n"
      "  ((COMP_CWORD == 1)) && words='{}'\n  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- "
      "\"$2\")\n}}\n"
      "complete -o default -F _tactus tactus",
      cases, names);
}

}  // namespace

void addSelfDescription(CLI::App& app) {
  const auto add = [&](const char* name, std::string (*describe)(const CLI::App&)) {
    app.add_subcommand(name)->group("")->callback([&app, describe] {
      printLine(describe(app));
      exitNow(ExitStatus::Yes);
    });
  };
  add("manual", renderManualPage);
  add("completion", renderBashCompletion);
}

}  // namespace tactus::detail::cli
