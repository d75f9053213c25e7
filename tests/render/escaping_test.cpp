// Names remain harmless text in each output format.
#include <expat.h>
#include <gmock/gmock.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "render/automaton_formats.hpp"
#include "render/dot_graph.hpp"
#include "render/html.hpp"
#include "render/road_svg.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::test {
namespace {

using testing::HasSubstr;
using testing::Not;

// Control characters, noncharacters, a surrogate and a byte that is not UTF-8.
std::vector<std::string> listForbiddenCharacters() {
  std::vector<std::string> characters{"\x7F", "\u009B", "\uFFFE", "\uFFFF", "\xED\xA0\x80", "\xFF"};
  for (char code = 0; code < ' '; ++code) {
    if (code != '\n' && code != '\t') characters.emplace_back(1, code);
  }
  return characters;
}

bool isWellFormedXml(std::string_view text) {
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(
      XML_ParserCreate("UTF-8"), XML_ParserFree);
  return XML_Parse(parser.get(), text.data(), static_cast<int>(text.size()), 1) == XML_STATUS_OK;
}

Automaton makeAutomatonWithAtoms(const std::vector<std::string>& atoms) {
  Automaton automaton;
  automaton.formula = atoms[0];
  automaton.atoms = atoms;
  automaton.states.emplace_back();
  return automaton;
}

TEST(Escaping, EverySvgIsWellFormed) {
  base::Budget budget;
  for (const std::string& character : listForbiddenCharacters()) {
    const std::string name = "a<&\"--" + character + "]]>&#1;\\";
    const render::DotGraph graph{.caption = {name},
                                 .nodes = {{.title = name, .lines = {name}, .link = "entry"}},
                                 .edges = {{.from = 0, .to = 0, .lines = {name}}}};
    render::RoadScene scene{name, 0, 50, 1, 2};
    scene.cars.push_back({name, 1, 10, 40, false, true});
    for (const std::string& svg : {render::renderSvg(graph, budget).value_or(""),
                                   render::renderRoadSvg(scene), render::renderTextSvg({name})}) {
      EXPECT_TRUE(isWellFormedXml(svg)) << svg;
      EXPECT_THAT(svg, Not(HasSubstr(character)));
    }
  }
}

TEST(Escaping, NoFormatHasARawControlCharacter) {
  for (const std::string& character : listForbiddenCharacters()) {
    const std::string name = "a" + character;
    const Automaton automaton = makeAutomatonWithAtoms({name});
    EXPECT_THAT(render::renderHoa(automaton), Not(HasSubstr(character)));
    EXPECT_THAT(render::renderDot(render::buildAutomatonGraph(automaton)),
                Not(HasSubstr(character)));
    EXPECT_THAT(render::makeElement("p", {{"title", name}}, name).getMarkup(),
                Not(HasSubstr(character)));
    EXPECT_THROW(render::renderNeverClaim(automaton), text::InputError);
  }
}

TEST(Escaping, DistinctAtomsRemainDistinctInHoa) {
  EXPECT_THAT(
      render::renderHoa(makeAutomatonWithAtoms({"a\x01", "a\x02", "a<U+0001>", "a\uFFFE", "é\\"})),
      HasSubstr(R"(AP: 5 "a<U+0001>'" "a<U+0002>" "a<U+0001>" "a<U+FFFE>" "é\\")"));
}

TEST(Escaping, AnHtmlAttributeKeepsAControlCharacterAsAReference) {
  EXPECT_EQ(render::makeElement("p", {{"title", "é\x1B"}}, "é\x1B").getMarkup(),
            "<p title=\"é&#27;\">é\uFFFD</p>");
}

}  // namespace
}  // namespace tactus::detail::test
