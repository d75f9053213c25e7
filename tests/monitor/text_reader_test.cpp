// Text traces as people and loggers write them.
#include <gmock/gmock.h>

#include <string>
#include <utility>

#include "helpers/formulas.hpp"
#include "tactus/monitor.hpp"

namespace tactus::detail::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

MonitorResult monitorLines(const std::string& formula, const std::string& text) {
  return tactus::monitor({.specification = {formula}, .traceText = text});
}

TEST(TextTrace, SeparatorsCommentsAndLetterCaseMayVary) {
  const MonitorResult result =
      monitorLines("G(door_open -> X \"x y\")",
                   "\uFEFF# log\r\nDoor_Open;other\r\n\r\n \"x y\"\tdoor_open # note\r-");
  EXPECT_EQ(result.step, 3);
  EXPECT_EQ(result.verdict, Verdict::Fails);
  EXPECT_THAT(result.unknownNames, ElementsAre("other"));
}

TEST(TextTrace, FormattingDoesNotHideAnAtom) {
  for (const std::string line : {"ok\u00A0alarm",
                                 "ok\u3000alarm",
                                 "alarm\u1680ok",
                                 "ok\u202Falarm",
                                 "\uFEFFalarm",
                                 "al\u200Barm",
                                 "al\u00ADarm",
                                 "alarm\uFE0F",
                                 "\u200Ealarm",
                                 "ａｌａｒｍ",
                                 "\"alarm\"\u00A0ok",
                                 "\033[31malarm\033[0m",
                                 "\033[1;31malarm\033(B\033[m",
                                 "al\033[01m\033[Karm",
                                 "\033]8;;file:///log\033\\alarm\033]8;;\033\\",
                                 "\033]0;title\aalarm",
                                 "\"\033[1malarm\"",
                                 "0.0 alarm",
                                 "12:00:00 : alarm",
                                 "[ 1.5] INFO - alarm t=0",
                                 "🚨 alarm",
                                 "alarm \"off\""}) {
    const MonitorResult result = monitorLines("G ~alarm", "ok\n\033[0m\n\uFEFF# note\n" + line);
    EXPECT_EQ(result.verdict, Verdict::Fails) << line << result.error.message;
    EXPECT_EQ(result.step, 2) << line;
  }
}

TEST(TextTrace, ALongerNameIsNotTheAtom) {
  for (const std::string line : {"pre-alarm", "alarm_2", "alarms", "\"alarm.\"", "not ready",
                                 "ok #note", "ok # alarm", "[main] 5ms", "mode = idle", "{}"})
    EXPECT_EQ(monitorLines("G ~alarm", line).verdict, Verdict::Open) << line;
}

TEST(TextTrace, AnAtomInsidePunctuationIsAnError) {
  for (const std::string line : {"alarm.",
                                 "alarm!",
                                 "(alarm)",
                                 "<alarm>",
                                 "[\"alarm\"]",
                                 "'alarm'",
                                 "“alarm”",
                                 "*alarm*",
                                 "🚨alarm",
                                 "⚠\uFE0Falarm",
                                 "state=alarm",
                                 "ok/alarm",
                                 "ok|alarm",
                                 "12:00-alarm",
                                 "-alarm",
                                 "ALARM…",
                                 "ok\240alarm",
                                 "ok\u2028alarm",
                                 "\"alarm\".",
                                 "^[[31malarm^[[0m",
                                 "[31malarm[0m",
                                 "[1;31malarm[0m",
                                 "ESC[31malarmESC[0m",
                                 R"(\u001b[31malarm\u001b[0m)",
                                 "door.open",
                                 "(x[0])"}) {
    const MonitorResult result = monitorLines("G ~(alarm | door_open | \"x[0]\")", "ok\n" + line);
    EXPECT_EQ(result.error.line, 2) << line;
    EXPECT_THAT(result.error.message, HasSubstr("contains the atom")) << line;
  }
}

TEST(TextTrace, ANegationOrValueIsAnErrorAndNotATrueAtom) {
  for (const std::string line : {R"({"t": 0.1, "brake": false})",
                                 R"({ "brake" : null })",
                                 R"("brake": false)",
                                 "{",
                                 "{'brake': False}",
                                 "brake: false",
                                 "brake : no",
                                 "brake=0",
                                 "brake = off",
                                 "brake =0",
                                 "brake 0",
                                 "brake 0.0",
                                 "brake false",
                                 "brake is off",
                                 "brake (false)",
                                 "brake != on",
                                 "brake state=off",
                                 "!brake",
                                 "! brake",
                                 "¬brake",
                                 "~ brake",
                                 "not brake",
                                 "NOT(brake)",
                                 "(not brake)",
                                 "no brake",
                                 "brake not pressed",
                                 "brake inactive",
                                 "brake is disabled",
                                 "brake\u00A0=\u00A0off"}) {
    const MonitorResult result = monitorLines("F brake", "-\n" + line);
    EXPECT_EQ(result.error.line, 2) << line;
    EXPECT_THAT(result.error.message, HasSubstr("list only the atoms that are true")) << line;
  }
}

TEST(TextTrace, ACsvHeaderGivesNoVerdict) {
  for (const std::string text :
       {"p,speed\n0,12\n", "p,note\nfalse,idle\n", "p,note\nF,idle\n", "p speed\n0 12\n",
        "\"time\",\"p\"\n\"1\",\"0\"\n", "-\n\"p\",\"false\"\n", "p\n0\n", "p,q\n1,0\n",
        "time,p\n12:00,0\n", "p,q\nyes,no\n", "time,p\n12:00,off\n"})
    EXPECT_EQ(monitorLines("F p", text).error.line, 2) << text;
}

TEST(TraceNames, AFormulaWordThatSplitsIntoOperatorsAndATraceNameIsAnError) {
  for (const auto& [text, format] : {std::pair("B\nD\n", TraceFormat::Text),
                                     {"B \"D\"\n", TraceFormat::Text},
                                     {"B,D\n1,0\n", TraceFormat::Csv},
                                     {"# B,D\n1,0\n", TraceFormat::Csv},
                                     {"B,D,FD\n1,0,0\n", TraceFormat::Csv}}) {
    const MonitorResult result =
        tactus::monitor({.specification = {"G(B -> FD)"}, .traceText = text, .format = format});
    EXPECT_THAT(result.error.message, HasSubstr("F D")) << text;
    EXPECT_EQ(result.error.column, 8) << text;
    EXPECT_FALSE(result.isErrorInTrace) << text;
  }
  EXPECT_EQ(monitorLines("G(B -> \"FD\")", "B\nD\n").verdict, Verdict::Fails);
  EXPECT_EQ(monitorLines("G(B -> FD)", "B FD other\n").verdict, Verdict::Open);
}

TEST(TraceNames, AnAmbiguousWordIsAnErrorHoweverLateItsOperandOccurs) {
  const std::string trace = "B\n" + repeatText("-\n", 200'000);
  EXPECT_THAT(monitorLines("G(B -> XD)", trace + "D\n").error.message, HasSubstr("X D"));
  EXPECT_THAT(monitorLines("G(Req -> XAck)", "Req\nack\n").error.message, HasSubstr("X Ack"));
  EXPECT_EQ(monitorLines("G(B -> XD)", trace).step, 1);
  EXPECT_EQ(monitorLines("G(B -> XD)", "B\nXD\nD\n").verdict, Verdict::Fails);
  EXPECT_EQ(monitorLines("G ~B & G(C -> XD)", "B\nD\n").verdict, Verdict::Fails);
}

TEST(TextTrace, AHeaderWaitsForARowInALaterChunk) {
  const std::string comments = repeatText("# note\n", 20'000);
  EXPECT_EQ(monitorLines("G ~p", "time,p\n" + comments + "0,0\n").verdict, Verdict::Error);
  EXPECT_EQ(monitorLines("G ~p", "idle,p\n" + comments + "idle\n0,0\n").verdict, Verdict::Fails);
}

TEST(TextTrace, AnEscapeSequenceOrHashThatMayHideAnAtomIsAnError) {
  for (const std::string line : {"ok\033[Kalarm", "\033[32mok\033[0m\033[31malarm\033[0m",
                                 "#033[31malarm#033[0m", "ok #033[31malarm", "job #12 alarm"})
    EXPECT_EQ(monitorLines("G ~alarm", "ok\n" + line).error.line, 2) << line;
  EXPECT_EQ(monitorLines("F brake", "brake, disabled\n").verdict, Verdict::Holds);
}

TEST(TextTrace, ComposedAndDecomposedAccentsAreOneName) {
  const MonitorResult result = monitorLines("G ~t\u00FCr", "tu\u0308r\n");
  EXPECT_EQ(result.verdict, Verdict::Fails);
  EXPECT_TRUE(result.respeltNames.empty());
  EXPECT_THAT(monitorLines("G ~t\u00FCr", "t\374r\n").error.message, HasSubstr("UTF-8"));
}

}  // namespace
}  // namespace tactus::detail::test
