#include "english/word_classes.hpp"

#include <array>
#include <ranges>
#include <string>
#include <unordered_map>
#include <utility>

namespace tactus::detail::english {
namespace {

constexpr auto kClassMembers = std::to_array<std::pair<WordClass, std::string_view>>({
    {WordClass::Copula, "is are"},
    {WordClass::Auxiliary, "is are was were has have had does do did can"},
    {WordClass::Preposition,
     "aboard about above across against along alongside amid among around as at behind below "
     "beneath beside beyond by concerning regarding "
     "for from in inside into near of off on onto out outside over past through to toward towards "
     "under underneath up via with"},
    {WordClass::AdjunctPreposition, "above at below beyond in inside on outside over under"},
    {WordClass::ConditionalParticiple,
     "assuming barring considering following given lacking provided providing supposing"},
    {WordClass::CircumstanceNoun,
     "absence arrival beginning boot case circumstance completion condition cold dark darkness day "
     "daylight daytime "
     "deadline delay demand detection duration emergency end error evening event expiry failure "
     "fault flight fog instant interval landing limit loss meantime midnight mode moment morning "
     "night "
     "noon occurrence operation outage period phase power_up presence rain receipt reset response "
     "rest "
     "scenario shutdown situation stage snow standby start start_up startup state success takeoff "
     "threshold "
     "time timeout weather weekend"},
    {WordClass::Pronoun, "it they them he she him"},
    {WordClass::AnaphoricDeterminer, "its their his her this these those such another"},
    {WordClass::DegreeAdverb, "almost also half quite too very"},
    {WordClass::StateAdjective,
     "absent active ahead available busy clear down empty full green high idle inactive invalid "
     "low moving off ok on open pending present ready red running set up valid waiting"},
    {WordClass::Verb,
     "accelerate accept activate appear apply approach arrive ask become beep begin blink boot "
     "brake break cancel change choose click close come complete connect contain crash cross "
     "decelerate decrease depart detect die disappear disconnect drop elapse end enter equal "
     "exceed "
     "exist exit expire fail fall finish flash get go grow happen hold increase indicate insert "
     "land leave lose match move occur open overflow overheat pass press pull push reach receive "
     "recover reject remain remove respond restart resume return ring rise run select send sound "
     "stall start stay stop submit succeed take terminate touch trip turn wait work"},
    {WordClass::IrregularParticiple,
     "broken chosen done drawn found given held hidden lit lost made sent shown shut taken "
     "written"},
    {WordClass::LinkingVerb, "be been being remain remains stay stays"},
    {WordClass::DurativeVerb, "continue keep maintain remain stay"},
    {WordClass::ProhibitiveVerb,
     "avoid block disallow disregard exclude forbid hold ignore inhibit omit preclude preserve "
     "prevent prohibit refrain retain skip suppress sustain withhold"},
    {WordClass::RegulatingVerb,
     "bound cap clamp clip confine constrain derate enforce ensure freeze have limit monitor "
     "protect "
     "regulate "
     "restrain restrict saturate supervise throttle tolerate track withstand"},
    {WordClass::ObjectPreposition,
     "about against from into of off onto out to toward towards up via"},
    {WordClass::RestrictiveAdverb,
     "alone directly downhill fast gradually indoors late outdoors pronto quick slowly speedily "
     "swiftly today tonight underground underwater uphill urgently"},
    {WordClass::ParticleVerb, "log power sign switch turn"},
    {WordClass::LocativeVerb, "display include list place put save show store write"},
    {WordClass::Determiner,
     "a all an another any both each every his her its no some that the their these this those"},
    {WordClass::ActionVerb,
     "abort accelerate accept acknowledge activate add adjust allocate allow announce append apply "
     "ask assert assign authenticate be begin calculate cancel close compare compute configure "
     "confirm connect continue convert create deactivate deassert decelerate decrease decrement "
     "delete deliver deny deploy detect determine disable disarm discard disconnect disengage "
     "dispense eject emit enable encrypt energize engage ensure enter erase establish execute "
     "extend extinguish generate go hide ignore illuminate include increment indicate inform "
     "inhibit initialize initiate invalidate invoke keep leave maintain notify open perform "
     "persist preserve prevent proceed provide publish raise receive redirect reduce refuse reject "
     "remain remove replace require respond restore resume retain retract retry revert save select "
     "send show shut stay submit suppress suspend take terminate transmit turn unlock validate "
     "verify wait warn"},
    {WordClass::NounOrVerb,
     "alert arm attempt beep blink block brake call change charge check clear click command cut "
     "display drop exit flag flash halt hold increase issue light limit load lock log lower mark "
     "move mute output pause play power present press print process prompt queue read reboot "
     "record release report request reset restart return ring run schedule set signal sound start "
     "stop store switch transition trigger update use write"},
    {WordClass::IntransitiveVerb, "beep brake decelerate exit halt reboot stop wait"},
    {WordClass::CapabilityVerb, "allow contain have include offer permit provide support"},
    {WordClass::ComplementVerb,
     "ask check checked confirm decide detect determine determined ensure indicate know log "
     "record report show test validate verified verify"},
    {WordClass::MannerParticiple, "ensuring keeping maintaining preserving retaining"},
    {WordClass::ModeVerb, "boot continue operate restart run start"},
    {WordClass::EventNoun,
     "arrival boot completion detection error expiry failure initialisation initialization "
     "overload power-on power-up receipt reset shutdown start-up startup timeout"},
    {WordClass::StimulusNoun,
     "activation attempt change changes click command commands errors event events failures "
     "fault faults interrupt interruption loss press presses release removal request requests "
     "stop tap violation"},
    {WordClass::ObservationVerb,
     "manage measure monitor observe poll sample supervise track watch"},
    {WordClass::DurationNoun, "deadline delay duration interval period timeout window"},
    {WordClass::CountWord, "multiple one several three two"},
    {WordClass::PhaseNoun,
     "boot bootstrap bootup build calibration creation deployment handshake init initialisation "
     "initialization installation integration launch login migration power-on power-up "
     "provisioning registration self-test setup shutdown start-up startup test testing"},
    {WordClass::UncommonVerb,
     "abandon accommodate accumulate achieve acquire actuate adapt admit adopt advertise affect "
     "align alter analyse analyze animate annunciate approve arrange assemble assess associate "
     "assume attach authorize bind bring calibrate capture carry catch categorize cease choose "
     "classify collapse collect combine communicate compose compress conceal conduct conserve "
     "consider construct consume converge decide declare decode decrypt deduct deduplicate defer "
     "define degrade demonstrate derive describe deselect destroy diagnose differ dim discover "
     "dismiss dispatch dispose distinguish distribute divide edit eliminate embed encode "
     "energise enforce enqueue escalate evaluate evict examine expand explain expose extract "
     "facilitate fetch fill finalize find follow fulfil fulfill get give guarantee handle "
     "identify implement improve infer ingest inherit initialise inject insert inspect "
     "instantiate instruct integrate interact intercept interpret isolate let listen locate make "
     "manage maximise maximize measure meet migrate minimise minimize modify monitor navigate "
     "normalize observe obtain occupy omit operate optimize organize overwrite paginate parse "
     "permit populate predict preempt preload prepare prioritize produce propagate propose "
     "protect prove purge put react recalculate recognize recommend recompute reconcile "
     "reconnect reconstruct recover redact reflect reload remember render renew reopen reorder "
     "represent reproduce reserve resize resolve retrieve reuse reveal revoke rotate sanitize "
     "see serialize serve settle simplify simulate spawn specify subscribe subtract suggest "
     "survive synchronise synchronize tell throw transform translate treat truncate try "
     "understand utilize vary wake"},
    {WordClass::ReactionVerb,
     "abort activate alert annunciate assert brake cancel clear close de-energize deactivate "
     "deassert decrement delete deny disable disarm discard disconnect disengage drop emit "
     "enable enter exit extinguish fail flag halt hide illuminate increment invalidate issue "
     "latch lock log notify open pause prompt raise reboot redirect refresh refuse reject "
     "release remove reset restart restore resume return revert revoke set shut sound start stop "
     "suspend switch terminate transition trigger turn unlock warn"},
    {WordClass::ActivityVerb,
     "animate blink display drive flash glow handle illuminate indicate log operate output "
     "record report run show sound update use"},
    {WordClass::OutputVerb, "command disable display drive enable hide indicate output set show"},
    {WordClass::PropertyVerb,
     "allow behave comply conform consider consist constitute contain correspond employ equal "
     "fill follow function honor honour include map match meet permit prefer prioritize reflect "
     "render require respect share support treat use work"},
    {WordClass::RejectingVerb, "deny discard drop refuse reject"},
    {WordClass::ControlVerb,
     "allow ask attempt begin cause cease command continue enable fail force instruct permit "
     "prompt refuse request require start try"},
    {WordClass::ListingVerb,
     "contain display include list log offer present provide record render report return send "
     "show store support"},
    {WordClass::AttributiveVerb,
     "accept add cancel close confirm delete open receive reject remove restore resume retry "
     "save select submit transmit"},
    {WordClass::ObjectlessVerb,
     "arrive crash elapse exist expire fail fall occur overflow overheat rise stall succeed"},
    {WordClass::StateParticiple,
     "armed associated authenticated based closed configured connected de-energized deactivated "
     "disabled disarmed disengaged enabled energized engaged forced held hidden highlighted "
     "illuminated lit locked masked muted negated occupied paused powered saturated subscribed "
     "unlocked"},
    {WordClass::StativeVerb, "contain equal exceed exist hold last match persist remain stay"},
});

constexpr std::uint64_t getClassMask(WordClass wordClass) {
  return std::uint64_t{1} << std::to_underlying(wordClass);
}

}  // namespace

bool isInClass(std::string_view word, WordClass wordClass) {
  static const auto kMasksByWord = [] {
    std::unordered_map<std::string_view, std::uint64_t> masks;
    for (const auto& [memberClass, members] : kClassMembers) {
      for (const auto member : std::views::split(members, ' '))
        masks[std::string_view(member)] |= getClassMask(memberClass);
    }
    return masks;
  }();
  const auto entry = kMasksByWord.find(word);
  return entry != kMasksByWord.end() && (entry->second & getClassMask(wordClass)) != 0;
}

bool startsWithUpperCase(std::string_view sourceText) {
  return !sourceText.empty() && sourceText[0] >= 'A' && sourceText[0] <= 'Z';
}

bool hasSuffixS(std::string_view word) {
  return word.size() > 3 && word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("us") &&
         !word.ends_with("is");
}

bool isPastParticiple(std::string_view word) {
  return (word.size() > 3 && word.ends_with("ed") && !word.ends_with("eed")) ||
         isInClass(word, WordClass::IrregularParticiple);
}

bool isArticleWord(std::string_view word) {
  return word == "the" || word == "a" || word == "an";
}

bool isStateWord(std::string_view word) {
  return isPastParticiple(word) || isInClass(word, WordClass::StateAdjective);
}

bool isUnambiguousVerb(std::string_view word) {
  return word != "open" &&
         (isInClass(word, WordClass::ActionVerb) || isInClass(word, WordClass::UncommonVerb) ||
          (isInClass(word, WordClass::ProhibitiveVerb) && word != "block" && word != "hold"));
}

std::string conjugateVerb(std::string_view verb) {
  if (verb == "have") return "has";
  for (const std::string_view ending : {"s", "x", "z", "ch", "sh", "o"}) {
    if (verb.ends_with(ending)) return std::string(verb) + "es";
  }
  if (verb.size() > 1 && verb.ends_with('y') &&
      !std::string_view("aeiou").contains(verb[verb.size() - 2]))
    return std::string(verb.substr(0, verb.size() - 1)) + "ies";
  return std::string(verb) + "s";
}

bool isThirdPersonVerb(std::string_view word) {
  return isThirdPersonForm(word, WordClass::Verb);
}

bool isThirdPersonForm(std::string_view word, WordClass verbClass) {
  if (!hasSuffixS(word)) return false;
  const auto hasBaseForm = [&](std::string_view suffix, std::string_view replacement) {
    return word.ends_with(suffix) &&
           isInClass(std::string(word.substr(0, word.size() - suffix.size())).append(replacement),
                     verbClass);
  };
  return hasBaseForm("s", "") || hasBaseForm("es", "") || hasBaseForm("ies", "y");
}

}  // namespace tactus::detail::english
