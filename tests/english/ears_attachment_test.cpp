// The part of an EARS sentence to which a trailing condition or timing belongs.
#include <gmock/gmock.h>

#include "helpers/sentences.hpp"
#include "tactus/english.hpp"

namespace tactus::detail::test {
namespace {

TEST(Ears, EachActionKeepsItsTrailingCondition) {
  expectFormulas({{"The vent shall close when the room is cold and open when the room is hot",
                   "G(room_cold -> F vent_close) & G(room_hot -> F vent_open)"},
                  {"The fan shall start if the load exceeds 5 and stop if the load is below 2",
                   "G(load > 5 -> F fan_start) & G(load < 2 -> F fan_stop)"},
                  {"The horn shall sound when the key is pressed and held",
                   "G(key_pressed & key_held -> F horn_sound)"}});
  expectRejected("another action",
                 {"The tank shall fill when x is low and ^drain when x is high",
                  "The gate shall be open when x is low and ^closed when x is high",
                  "The hub shall send 1 when x is low and ^0 when x is high",
                  "The car shall warn if the door is open and ^beep"});
  expectRejected("event or part", {"While x, the form shall show a hint ^after the title"});
}

TEST(Ears, AnUnclearAttachmentIsRejected) {
  expectRejected("before the subject", {"If the count exceeds the limit ^ECU shall stop",
                                        "If the user opens the door ^ECU shall stop"});
  expectRejected("condition before it",
                 {"The car shall wait if the driver can brake ^when warned"});
  expectRejected("words before it", {"When x, the gate shall open only ^until y"});
  expectRejected("last action or to all",
                 {"The hub shall open the log, send the report, and close the link when ^x"});
}

TEST(Ears, AnUnknownVerbDoesNotJoinATrailingCondition) {
  expectRejected("another action", {"The valve shall close upon overload and ^purge gas",
                                    "The valve shall close upon overload and ^purge",
                                    "The fan shall stop when the lid is open and ^slowly purge air",
                                    "The fan shall stop upon overload and ^open doors",
                                    "The fan shall stop upon overload and ^log changes",
                                    "The fan shall stop when x and ^trim speed below 5",
                                    "When x, the gate shall stay shut until y and ^purge gas"});
  expectFormulas({{"The fan shall stop when the lid is open and power fails",
                   "G(lid_open & power_fails -> F fan_stop)"},
                  {"The fan shall stop when x and y", "G(x & y -> F fan_stop)"},
                  {"The car shall stop when the lamp is red or amber",
                   "G(lamp_red | lamp_amber -> F car_stop)"}});
}

TEST(Ears, ATrailingConditionHasNoPurposeAndSharesNoEllipsis) {
  expectRejected("purpose", {"The lid shall lock during washing ^to avoid spills",
                             "The fan shall run during washing ^to dissipate heat",
                             "The fan shall run when the room is hot ^in order to cool it"});
  expectFormulas({{"When x, the horn shall sound until muted", "G(x -> horn_sound W muted)"}});
  EXPECT_THAT(tactus::english({"The key shall mute the horn when selected\n"
                               "The key shall dim the lamp when selected"})
                  .error.message,
              testing::HasSubstr("no subject"));
  expectFormulas({{"The horn shall sound when the driver attempts to open the door",
                   "G(driver_attempts_to_open_door -> F horn_sound)"}});
  EXPECT_THAT(
      tactus::english({"While armed, the horn shall sound\nWhile armed, the lamp shall glow"})
          .notes,
      testing::ElementsAre(testing::HasSubstr("same atom")));
}

TEST(Ears, ARationaleIsOmittedOnlyIfItCannotRestrictTheCondition) {
  expectFormulas(
      {{"The fan shall run if the load exceeds 5 to prevent damage", "G(load > 5 -> F fan_run)"},
       {"When x, the fan shall run within 2 s, so that the oil cools", "G(x -> F[0,2s] fan_run)"},
       {"The hub shall drop the job if x, sending a report",
        "G(x -> F hub_drop_job_sending_report)"}});
  expectRejected("purpose", {"The horn shall sound when the driver brakes ^to avoid a crash"});
}

TEST(Ears, EachItemOfAListIsAnAction) {
  expectFormulas({{"When x, the pump shall: (a) purge gas, (b) stop within 2 s, and (c) beep",
                   "G(x -> F pump_purge_gas & F[0,2s] pump_stop & F pump_beep)"},
                  {"When x, the pump shall within 2 s: 1) purge gas; 2) stop",
                   "G(x -> F[0,2s] pump_purge_gas & F[0,2s] pump_stop)"},
                  {"When x, the hub shall send a report and/or open the vent",
                   "G(x -> F(hub_send_report | hub_open_vent))"}});
}

TEST(Ears, AModifierDoesNotAttachToAnUnclearPart) {
  expectRejected("words before it",
                 {"The cart shall limit speed to 3 indoors and to 1 ^while towing",
                  "When x, the hub shall retry the job, keeping the file ^until y",
                  "The hub shall store a sample and drop samples ^when full"});
  expectRejected("apply to it too", {"The hub shall warn if x, and the fault shall ^be counted",
                                     "The hub shall detect a stall and ^enter standby"});
  expectRejected("each alone", {"The hub shall warn when the pump starts and ^stops"});
  expectRejected("atom would hide", {"The car shall stop ^on a key press while x"});
  expectFormulas({{"The hub shall monitor the fan and send a report if x",
                   "G hub_monitor_fan & G(x -> F hub_send_report)"},
                  {"If a missing, expired or revoked key is used, the hub shall warn",
                   "G(missing_expired_or_revoked_key_used -> F hub_warn)"}});
}

TEST(Ears, ASemicolonJoinsIndependentRequirements) {
  expectFormulas({{"When x, the fan shall run; when y, the fan shall stop",
                   "G(x -> F fan_run) & G(y -> F fan_stop)"}});
  expectRejected("semicolon",
                 {"When x, the fan shall run^; the lamp shall glow", "The fan shall run^; y"});
}

TEST(Ears, WordsInsideAnObjectAreNoModifiers) {
  expectRejected("words before it", {"When x, the hub shall send a flag indicating ^if y"});
  expectRejected("last words", {"The hub shall stop after ^reset before accepting jobs"});
  expectRejected("last action or to all", {"The job shall hold a lock and be freed only after ^y"});
  expectFormulas(
      {{"If both UP and DOWN keys are held, the desk shall stop, even if y",
        "G(both_up_and_down_keys_held -> F desk_stop)"},
       {"When x, the hub shall ensure the level never drops",
        "G(x -> hub_ensure_level_never_drops)"},
       {"When x, the hub shall close the link so the peer stops immediately",
        "G(x -> F hub_close_link_so_peer_stops_immediately)"},
       {"When x, the hub shall exit without saving data or leave hooks",
        "G(x -> F hub_exit_without_saving_data_or_leave_hooks)"},
       {"If door[a, b] is open, the lamp shall glow", R"(G("door_[_a_b_]_open" -> F lamp_glow))"}});
}

TEST(Ears, AModifierAfterAPossibleSecondActionIsRejected) {
  expectRejected("words before it",
                 {"The hub shall keep the stamp and clear retention ^only after y",
                  "When x, the hub shall start counting and set bit 0 ^until y",
                  "When x, the hub shall list jobs from the start date ^until maturity"});
  expectRejected("last action or to all",
                 {"The tool shall check the code, and raise an error when ^y"});
  expectRejected("every step", {"The hub shall boot ^even if y"});
  expectFormulas({{"The brake shall only release after y", "G(brake_release -> O y)"},
                  {"When x, the hub shall remain in or return to standby",
                   "G(x -> hub_remain_in_or_return_to_standby)"},
                  {"When x, the hub shall show a mark next to the title within ≤1 s",
                   "G(x -> F[0,1s] hub_show_mark_next_to_title)"}});
}

TEST(Ears, OmittedWordsGetANoteAndHaveNoRestriction) {
  EXPECT_THAT(getNotes("When x, the fan shall run within 2 s to protect the pump"),
              testing::ElementsAre(
                  testing::HasSubstr("'to protect the pump' is taken to restrict nothing")));
  expectRejected("before the timing",
                 {"When x, the fan shall run within 2 s ^to protect the pump, except in test mode",
                  "When x, the fan shall run within 2 s ^to protect the pump but only in eco mode",
                  "When x, the fan shall run within 2 s ^regardless of the mode except standby",
                  "When x, the fan shall run within 2 s ^(diesel variants)"});
  expectFormulas({{"When x, the fan shall run within 2 s (see REQ-4)", "G(x -> F[0,2s] fan_run)"}});
}

TEST(Ears, ATrailingConditionNeedsAnActionWithOnePart) {
  expectRejected(
      "words before it",
      {"The panel shall show the name, truncated with dots ^if x",
       "The panel shall show the name and the city ^when available",
       "The panel shall show a photo or a placeholder ^if x",
       "The hub shall cache the file to avoid parsing ^if x",
       "The panel shall show the total given ^during flight",
       "The hub shall store the time of ^when x", "The hub shall send one reply and pause ^while x",
       "When x, the hub shall decide ^if y", "The latch shall engage exclusively ^when x"});
  expectFormulas(
      {{"The hub shall log the code and the cause when x", "G(x -> F hub_log_code_and_cause)"},
       {"The hub shall allow the clerk to edit a row while x",
        "G(x -> hub_allow_clerk_to_edit_row)"}});
}

TEST(Ears, OnlyAReactionSharesTheConditionOfTheNextAction) {
  expectFormulas({{"The hub shall stop the pump and open the vent if x",
                   "G(x -> F hub_stop_pump & F hub_open_vent)"}});
  expectRejected("last action or to all",
                 {"The hub shall receive a packet and emit a record when ^x"});
  expectRejected("apply to it too", {"The door shall ^be locked and the lid shall be shut while x",
                                     "The hub shall ^enter standby and shall not start until x"});
}

TEST(Ears, ATrailingConditionHasOneExtentAndIsNoContrast) {
  expectRejected("last words", {"The pump shall not start after ^a reset without a test",
                                "The hub shall run if ^the link is slow, dropping frames",
                                "The hub shall cut the error during ^a turn by 30 percent"});
  expectRejected("whereas", {"The hub shall keep the result ^while queued jobs are deleted"});
  expectRejected("event or part", {"When x, the panel shall show a badge ^before the name"});
  expectRejected("each event",
                 {"When the upload fails, the hub shall queue the file ^when the link returns",
                  "When the clerk saves, the panel shall show a spinner ^while saving"});
}

TEST(Ears, AVerbThatDescribesANounStartsNoAction) {
  expectFormulas({{"When x, the panel shall show a text and retry options",
                   "G(x -> F panel_show_text_and_retry_options)"},
                  {"While x, the hub shall ignore the lock and unlock commands",
                   "G(x -> hub_ignore_lock_and_unlock_commands)"},
                  {"When x, the hub shall show options to restart or report the fault",
                   "G(x -> F hub_show_options_to_restart_or_report_fault)"},
                  {"When x, the hub shall create, format and mount the disk",
                   "G(x -> F hub_create_format_and_mount_disk)"}});
  expectRejected("further action",
                 {"When x, the hub shall call the host and^, on success, add the row"});
}

TEST(Ears, AProhibitionOrAPeriodNeedsNoTrigger) {
  expectFormulas(
      {{"The car shall not collide with a wall", "G ~car_collide_with_wall"},
       {"The hub shall report every 5 s +/- 1 s", "G F[0,6s] hub_report"},
       {"The hub shall send its status on CAN every 2 s", "G F[0,2s] hub_send_its_status_on_can"}});
  expectRejected("as a condition", {"The hub shall cut the fuel ^due to a crash"});
}

TEST(Ears, AComplementOrAPositionIsNoCondition) {
  expectFormulas(
      {{"When x, the hub shall check if the door is open", "G(x -> F hub_check_if_door_open)"}});
  expectRejected("words before it",
                 {"The hub shall track ^when users leave",
                  "The hub shall pulse on the rising edge ^after the line is set"});
  expectRejected("not in the grammar",
                 {"When x, the hub shall revert to the name, ^then to the key"});
  expectRejected("event or part",
                 {"When x, the hub shall list pinned posts ^before archived posts"});
}

}  // namespace
}  // namespace tactus::detail::test
