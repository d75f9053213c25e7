// A property never holds only because no secret is read or no output is written.
#include <gmock/gmock.h>

#include <string>

#include "hyper_helpers.hpp"
#include "tactus/hyper.hpp"

namespace tactus::detail::test {
namespace {

std::string buildKeyProgram(const std::string& body) {
  return buildProgram("key 1 out 1 o 1", body);
}

void expectErrorForEachProperty(const std::string& body, const std::string& cause) {
  for (const auto& [name, kind] : flowPropertyNames()) {
    if (name == "ct" && cause.contains("output")) continue;
    const HyperResult result =
        tactus::hyper({.program = buildKeyProgram(body), .property = FlowProperty{kind}});
    EXPECT_EQ(result.verdict, Verdict::Error) << name << ": " << body;
    EXPECT_THAT(result.error.message, testing::HasSubstr(cause)) << name << ": " << body;
  }
}

TEST(SecurityPolicy, AProgramWithoutASecretIsAnError) {
  expectErrorForEachProperty("key <- READL(0); o := FALSE", "no secret");
  expectErrorForEachProperty("key := TRUE; o := key", "no secret");
}

TEST(SecurityPolicy, AnOutputThatIsNeverWrittenIsAnError) {
  for (const char* statement : {"out := key", "OUT(key, 0)", "WHILE(TRUE) { out := key }; o := out",
                                "IF(FALSE) THEN { o := key }"})
    expectErrorForEachProperty(std::string("key <- READH(0); ") + statement,
                               "the output 'o' is never written");
}

TEST(SecurityPolicy, AnUnreachableReadIsAnError) {
  for (const char* body : {"WHILE(TRUE) { o := key }; key <- READH(0)",
                           "WHILE(!FALSE | key) { o := key }; key <- READH(0)",
                           "IF(TRUE) THEN { o := key } ELSE { key <- READH(0) }",
                           "WHILE(FALSE) { key <- READH(0) }; o := key"})
    expectErrorForEachProperty(body, "the READH of 'key' on line 4 is unreachable");
  expectErrorForEachProperty("key <- READH(0); WHILE(TRUE) { o := out }; out := key",
                             "'out' is used but never written");
}

TEST(SecurityPolicy, AReadInOneBranchIsReachable) {
  const std::string program =
      buildKeyProgram("out := TRUE; IF(out) THEN { o := o } ELSE { key <- READH(0) }; o := TRUE");
  for (const auto& [name, kind] : flowPropertyNames())
    EXPECT_EQ(tactus::hyper({.program = program, .property = FlowProperty{kind}}).verdict,
              Verdict::Holds)
        << name;
}

TEST(SecurityPolicy, FailuresAndExplicitFormulasNeedNoSecret) {
  EXPECT_EQ(tactus::hyper({.program = buildKeyProgram("o <- READL(0)"),
                           .property = FlowProperty{FlowProperty::Kind::ObservationalDeterminism}})
                .verdict,
            Verdict::Fails);
  EXPECT_EQ(
      tactus::hyper({.program = buildKeyProgram("WHILE(TRUE) { out := key }; key <- READH(0)"),
                     .formula = R"f([<<{}>>p. <<{}>>q.] "G(o0_p <-> o0_q)")f"})
          .verdict,
      Verdict::Holds);
}

}  // namespace
}  // namespace tactus::detail::test
