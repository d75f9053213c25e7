#include "service/job_descriptor.hpp"

#include <gmock/gmock.h>

#include <set>
#include <stdexcept>
#include <string>

#include "api/guarded.hpp"
#include "helpers/command.hpp"
#include "tactus/answer.hpp"
#include "tactus/automaton.hpp"
#include "tactus/json.hpp"

namespace tactus::detail::test {
namespace {

using testing::HasSubstr;

TEST(JobDescriptors, ReferOnlyToTheirOwnFields) {
  for (const service::JobDescriptor& job : service::listJobs()) {
    for (const auto& groups : {job.exclusiveGroups, job.requiredGroups, {job.outputFormats}}) {
      for (const auto& group : groups) EXPECT_THAT(group, testing::IsSubsetOf(job.fields));
    }
  }
}

TEST(JobDescriptors, NoJsonMemberNamesAFileOrOccursTwice) {
  for (const service::JobDescriptor& job : service::listJobs()) {
    if (job.needsFiles) continue;
    std::set<std::string_view> members;
    for (const service::Field* field : job.fields) {
      if (field->member.empty()) continue;
      EXPECT_TRUE(members.insert(field->member).second) << field->member;
      EXPECT_TRUE(field->type != service::FieldType::Paths &&
                  field->type != service::FieldType::OutputFile);
    }
  }
}

TEST(JobDescriptors, NoJsonRequestRunsAJobThatNeedsFiles) {
  std::string reply;
  answer(R"({"job": "recording", "formula": "true", "vehicle_types": ["types.xml"]})", {},
         [&](const std::string& message) { reply = message; });
  EXPECT_THAT(reply, HasSubstr("job 'recording'"));
}

TEST(JobDescriptors, EachFrontEndSpellsTheFieldOfAnError) {
  const AutomatonResult result = automaton({.specification = {"grant responds to request"}});
  EXPECT_EQ(result.error.field, "english");
  EXPECT_THAT(result.error.message, testing::Not(HasSubstr("--")));
  EXPECT_THAT(TemporaryDirectory().runTactus({"automaton", "grant responds to request"}).err,
              HasSubstr("(--english)"));
  std::string reply;
  answer(R"({"job": "automaton", "specification": "grant responds to request"})", {},
         [&](const std::string& message) { reply = message; });
  EXPECT_THAT(reply, HasSubstr(R"((\"english\"))"));
}

TEST(JobDescriptors, ARequestMemberMustBeOneOfItsChoices) {
  std::string reply;
  answer(R"({"job": "monitor", "specification": "G p", "trace": "p", "back": "two"})", {},
         [&](const std::string& message) { reply = message; });
  EXPECT_THAT(reply, HasSubstr("must be one of one, all, not 'two'"));
}

TEST(JobDescriptors, ARequestTakesTheEngineAndTuningOptions) {
  std::string reply;
  answer(R"({"job": "sat", "formula": "G p & F ~p", "engine": "tableau", "stats": true,
             "options": ["symbolic=0"]})",
         {}, [&](const std::string& message) { reply = message; });
  EXPECT_THAT(reply, HasSubstr(R"("decided_by":"tableau")"));
}

TEST(SelfChecks, AFailureIsUnknownAndNotBadInput) {
  std::vector<std::string> notes;
  const Outcome outcome = api::runGuarded([&] {
    api::tryAddEvidence("model", notes,
                        [] { throw std::logic_error("the model fails its check"); });
    return Verdict::Sat;
  });
  EXPECT_EQ(toJson(outcome), R"({"verdict":"unknown","reason":"internal error",)"
                             R"("message":"the model fails its check"})");
}

}  // namespace
}  // namespace tactus::detail::test
