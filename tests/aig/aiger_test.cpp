// The AIGER reader and writer.
#include "aig/aiger.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "helpers/circuits.hpp"
#include "helpers/property.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::test {
namespace {

using aig::AigerFormat;

aig::Circuit readCircuit(std::string_view text) {
  base::Budget budget;
  return aig::readAiger(text, budget);
}

std::string describeAigerError(std::string_view text) {
  try {
    readCircuit(text);
  } catch (const text::InputError& error) {
    return std::to_string(error.getDiagnostic().line) + ": " + error.what();
  }
  return "no error";
}

TEST(Aiger, BothFormatsKeepTheBehaviourAndTheNames) {
  checkProperty(100, [] {
    const aig::Circuit circuit = generateCircuit(3, 3);
    const aig::Circuit copy = readCircuit(
        writeAiger(circuit, generateElement({AigerFormat::Ascii, AigerFormat::Binary})));
    require(areEquivalent(circuit, copy), "the behaviour");
    require(copy.inputs[2].name == "i2" && copy.outputs[1].name == "o1", "the names");
  });
}

TEST(Aiger, PropertiesAndResetValuesSurviveTheBinaryFormat) {
  const std::string text =
      "aag 4 1 2 1 1 1 1 1 1\n2\n4 8 1\n6 5 6\n9\n8\n3\n2\n4\n7\n2\n8 6 2\n"
      "i0 a b\nl1 q\no0 out\nb0 error\nc0 legal\nj0 live\nf0 fair\n";
  const std::string binary = writeAiger(readCircuit(text), AigerFormat::Binary);
  EXPECT_EQ(writeAiger(readCircuit(binary), AigerFormat::Ascii), text);
}

TEST(Aiger, ABinaryDeltaHasSevenBitsInEachByte) {
  const std::string binary = "aig 201 200 0 1 1\n402\n\x02\x8E\x03";
  const aig::Circuit circuit = readCircuit(binary);
  EXPECT_THAT(writeAiger(circuit, AigerFormat::Ascii), testing::EndsWith("\n402 400 2\n"));
  EXPECT_EQ(writeAiger(circuit, AigerFormat::Binary), binary);
}

TEST(Aiger, GateOrderLineEndsAndCommentsDoNotMatter) {
  EXPECT_EQ(writeAiger(readCircuit("\xEF\xBB\xBF"
                                   "aag 9 2 0 1 2 \r\n2\r\n4\r\n18\r\n18  13 2\r\n12 2 4\r\n\r\n"
                                   "i0 x \r\nc\r\ni0 anything"),
                       AigerFormat::Ascii),
            "aag 4 2 0 1 2\n2\n4\n8\n6 4 2\n8 7 2\ni0 x\n");
}

TEST(Aiger, AnErrorHasItsLineAndCause) {
  for (const auto& [text, expected] : std::initializer_list<std::pair<const char*, const char*>>{
           {"aag 1 1 0\n", "1: expected a number of the header"},
           {"aag 1 2 0 0 0\n", "1: the header has M = 1"},
           {"aig 2000000 2000000 0 0 0\n", "1: expected a number of inputs up to 1000000"},
           {"aag 1 1 0 1 0\n2\n", "3: expected an output"},
           {"aag 1 1 0 0 0\n3\n", "2: expected an even literal"},
           {"aag 1 1 0 0 0\n2 2\n", "2: expected the end of the line"},
           {"aag 2 2 0 0 0\n2\n2\n", "3: literal 2 is defined twice"},
           {"aag 2 1 0 1 0\n2\n4\n", "3: literal 4 is no input"},
           {"aag 1 1 0 1 0\n2\n4\n", "3: expected a literal up to 3"},
           {"aag 2 1 1 0 0\n2\n4 2 2\n", "3: expected the reset value 0, 1 or 4"},
           {"aag 2 0 0 0 2\n2 4 1\n4 3 1\n", "3: gate 2 depends on itself"},
           {"aag 1 1 0 0 0\n2\ni1 x\n", "3: symbol i1 is out of range"},
           {"aag 1 1 0 0 0\n2\n2\n", "3: expected a symbol"},
           {"aig 2 1 0 0 1\n\x02", "0: the binary gate at byte 15 is truncated"}})
    EXPECT_THAT(describeAigerError(text), testing::StartsWith(expected));
}

}  // namespace
}  // namespace tactus::detail::test
