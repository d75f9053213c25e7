#include "cli/prompt.hpp"

#include <histedit.h>
#include <unistd.h>

#include <boost/algorithm/string/trim.hpp>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdio>

#include "cli/console.hpp"
#include "io/files.hpp"
#include "io/shared_library.hpp"
#include "logic/parser.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::cli {
namespace {

constexpr int kMaxHistoryLines = 1000;

std::atomic<bool> interrupted{false};

const io::SharedLibrary& loadEditline() {
  static const io::SharedLibrary library(TACTUS_EDITLINE);
  return library;
}

}  // namespace

// NOLINTBEGIN(cppcoreguidelines-pro-type-vararg): libedit is set up through variadic calls
class Prompt::Terminal {
 public:
  Terminal() {
    // The editor decodes characters by the locale.
    static_cast<void>(
        std::setlocale(LC_CTYPE, "C.UTF-8"));  // NOLINT(concurrency-mt-unsafe): one thread
    editor_.reset(TACTUS_FUNCTION(loadEditline(), el_init)("tactus", stdin, stdout, stderr));
    const auto set = TACTUS_FUNCTION(loadEditline(), el_set);
    callHistory_(history_.get(), &event_, H_SETSIZE, kMaxHistoryLines);
    set(editor_.get(), EL_HIST, callHistory_, history_.get());
    set(editor_.get(), EL_EDITOR, "emacs");
    set(editor_.get(), EL_CLIENTDATA, this);
    set(
        editor_.get(), EL_PROMPT, +[](EditLine* editor) {
          void* self = nullptr;
          TACTUS_FUNCTION(loadEditline(), el_get)(editor, EL_CLIENTDATA, &self);
          return static_cast<Terminal*>(self)->prompt_.c_str();
        });
  }

  std::optional<std::string> readLine(const std::string& prompt) {
    prompt_ = prompt;
    while (true) {
      interrupted = false;
      int length = 0;
      const char* line = TACTUS_FUNCTION(loadEditline(), el_gets)(editor_.get(), &length);
      if (line != nullptr) {
        if (length > 1) callHistory_(history_.get(), &event_, H_ENTER, line);
        return line;
      }
      printLine("");
      if (!interrupted) return std::nullopt;
    }
  }

 private:
  std::unique_ptr<History, void (*)(History*)> history_{
      TACTUS_FUNCTION(loadEditline(), history_init)(),
      TACTUS_FUNCTION(loadEditline(), history_end)};
  std::unique_ptr<EditLine, void (*)(EditLine*)> editor_{nullptr,
                                                         TACTUS_FUNCTION(loadEditline(), el_end)};
  decltype(&history) callHistory_ = TACTUS_FUNCTION(loadEditline(), history);
  HistEvent event_{};
  std::string prompt_;
};
// NOLINTEND(cppcoreguidelines-pro-type-vararg)

class Prompt::Pipe {
 public:
  std::optional<std::string> readLine() {
    while (true) {
      if (auto line = lines_.takeLine()) return std::string(text::stripByteOrderMark(line->text));
      if (lines_.hasReadAll()) return std::nullopt;
      lines_.readSome();
    }
  }

 private:
  io::LineReader lines_{"-", logic::kMaxFormulaBytes};
};

Prompt::Prompt() {
  struct sigaction action{};
  action.sa_handler = [](int) { interrupted = true; };
  sigaction(SIGINT, &action, nullptr);
  if (isatty(STDIN_FILENO) != 0) {
    terminal_ = std::make_unique<Terminal>();
  } else {
    pipe_ = std::make_unique<Pipe>();
  }
}

Prompt::~Prompt() = default;

std::optional<std::string> Prompt::readLine(const std::string& prompt) {
  std::optional<std::string> line = terminal_ ? terminal_->readLine(prompt) : pipe_->readLine();
  interrupted = false;
  if (line) boost::trim(*line);
  return line == "quit" || line == ":quit" ? std::nullopt : line;
}

Limits Prompt::makeCancellable(Limits limits) {
  limits.cancel = &interrupted;
  return limits;
}

}  // namespace tactus::detail::cli
