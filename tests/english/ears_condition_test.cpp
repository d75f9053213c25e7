// The conditions and subjects of EARS sentences: junctions, negations and pronouns.
#include <gmock/gmock.h>

#include <format>
#include <string>
#include <utility>

#include "helpers/sentences.hpp"
#include "tactus/english.hpp"

namespace tactus::detail::test {
namespace {

TEST(Ears, AConditionMayLeadOrTrail) {
  expectFormulas(
      {{"It shall rain", "G it_rain"},
       {"Where a tray exists the printer shall sort", "G(tray_exists -> printer_sort)"},
       {"In eco mode the boiler shall idle", "G(eco_mode -> boiler_idle)"},
       {"If the fuse blows, the lamp shall blink", "G(fuse_blows -> F lamp_blink)"},
       {"WHEN the lid opens THE OVEN SHALL pause", "G(lid_opens -> F oven_pause)"},
       {"The fan shall stop when the lid is open", "G(lid_open -> F fan_stop)"},
       {"The breaker shall trip on overload", "G(overload -> F breaker_trip)"},
       {"The gate shall not open unless a train is absent", "G(~train_absent -> ~gate_open)"},
       {"The safe shall only open when the code is valid", "G(safe_open -> code_valid)"},
       {"When the pump overheats, it shall stop", "G(pump_overheats -> F pump_stop)"}});
}

TEST(Ears, ANegationIsExtractedOnlyIfItCoversTheStatement) {
  expectFormulas(
      {{"While the motor does not run, the fan shall idle", "G(~motor_runs -> fan_idle)"},
       {"While no key is present, the car shall never start", "G(~key_present -> ~car_start)"},
       {"While any door is not shut, the lamp shall glow", "G(any_door_not_shut -> lamp_glow)"},
       {"The lift shall not open or close", "G(~lift_open & ~lift_close)"}});
  expectFormulas({{"While the lamp is not red or green, the car shall wait",
                   "G(lamp_not_red_or_green -> car_wait)"},
                  {"If the code is not seen for 4 trips, the hub shall warn",
                   "G(code_not_seen_for_4_trips -> F hub_warn)"}});
  expectRejected("negates", {"The lift shall not open ^and close"});
}

TEST(Ears, SharedWordsAreRepeated) {
  expectFormulas(
      {{"When smoke or heat is detected, the siren shall sound",
        "G(smoke_detected | heat_detected -> F siren_sound)"},
       {"While the key is pressed and held, the horn shall sound",
        "G(key_pressed & key_held -> horn_sound)"},
       {"When x, the lift shall shut the door and ring a bell",
        "G(x -> F lift_shut_door & F lift_ring_bell)"},
       {"When x, the panel shall show the date and time", "G(x -> F panel_show_date_and_time)"}});
}

TEST(Ears, AConditionDoesNotSeparateASubjectFromItsVerb) {
  expectFormulas({{"If the load during startup exceeds 5, the fan shall run",
                   "G(load_during_startup > 5 -> F fan_run)"},
                  {"The fan shall run if the load during startup exceeds 5",
                   "G(load_during_startup > 5 -> F fan_run)"},
                  {"If the lid opens during a wash, the drum shall stop",
                   "G(lid_opens & wash -> F drum_stop)"},
                  {"When x, the hub shall reply within 2 s under normal conditions",
                   "G(x & normal_conditions -> F[0,2s] hub_reply)"}});
  expectRejected("from its verb", {"If the load ^while idling exceeds 5, the fan shall run",
                                   "If an error ^during startup occurs, the fan shall run"});
}

TEST(Ears, AListSharesItsSignalOrPredicate) {
  expectFormulas(
      {{R"(never the mode is either "a", "b" or "c")",
        R"(G ~(mode == "a" | mode == "b" | mode == "c"))"},
       {R"(While the mode is not "a" or "b", the fan shall run)",
        R"(G(~(mode == "a" | mode == "b") -> fan_run))"},
       {"If the pump, the fan or the lamp fails, the horn shall sound",
        "G(pump_fails | fan_fails | lamp_fails -> F horn_sound)"},
       {"If calibration of the probe, the scale or the clock fails, the horn shall sound",
        "G(calibration_of_probe_scale_or_clock_fails -> F horn_sound)"},
       {"When x, the hub shall log the name, size, and retry count",
        "G(x -> F hub_log_name_size_and_retry_count)"},
       {"While neither the door nor the lid is open, the fan shall run",
        "G(~(door_open | lid_open) -> fan_run)"},
       {"While the lamp is neither red nor green, the car shall neither start nor move",
        "G(~(lamp_red | lamp_green) -> ~car_start & ~car_move)"},
       {"When x, neither the pump nor the fan shall run", "G(x -> ~pump_run & ~fan_run)"}});
  expectRejected("values or statements", {R"(never the mode is not "a" ^and "b")"});
  expectRejected("in full", {"If ^power or the fan fails, the horn shall sound"});
  expectRejected("two readings",
                 {"When the key is in and smoke ^or heat is detected, the horn shall sound"});
}

TEST(Ears, DescriptiveWordsStayInTheAtom) {
  expectFormulas(
      {{"If only the left lamp is lit, the car shall warn again",
        "G(only_left_lamp_lit -> F car_warn_again)"},
       {"When x, the hub shall set the Stop On Error Flag", "G(x -> F hub_set_stop_on_error_flag)"},
       {"When x, the hub shall send OPEN or CLOSE requests",
        "G(x -> F hub_send_open_or_close_requests)"},
       {"When x, the hub shall show a text stating the lid is open",
        "G(x -> F hub_show_text_stating_lid_open)"},
       {"When x, the fan **shall** stop, even if the room is hot", "G(x -> F fan_stop)"},
       {"For each job, if the tray is empty, the printer shall beep",
        "G(job & tray_empty -> F printer_beep)"},
       {"If x is near the upper and lower limits, the fan shall run",
        "G(x_near_upper_and_lower_limits -> F fan_run)"},
       {"When the lid is open no drum shall turn", "G(lid_open -> ~drum_turn)"}});
  expectRejected("how far", {"If ^only the pump is on and the fan is off, the horn shall sound"});
}

TEST(Ears, AnOperatorInsideAPhraseIsNotExtracted) {
  expectFormulas({{"If the clerk opens a file they do not own, the hub shall warn",
                   "G(clerk_opens_file_they_do_not_own -> F hub_warn)"},
                  {R"(If the probe has the grade "low" or "bad", the hub shall warn)",
                   "G(probe_has_grade_low_or_bad -> F hub_warn)"},
                  {"If both keys arrive during the same scan, the hub shall warn",
                   "G(both_keys_arrive_during_same_scan -> F hub_warn)"},
                  {"When x, the fan shall continue to run and log the fault",
                   "G(x -> fan_continue_to_run & F fan_log_fault)"},
                  {"The fan shall run if the lid is open, or if the room is hot",
                   "G(lid_open | room_hot -> F fan_run)"}});
  expectRejected("each event", {"When x, the fan shall start and shall stop ^when y"});
  expectRejected("one later step", {"When x, the cart shall brake before ^each turn"});
  expectRejected("or to the action", {"The fan shall run during startup ^without noise"});
  expectFormulas({{"When x, the hub shall block traffic", "G(x -> hub_block_traffic)"}});
  expectRejected("each alone", {"The lamp shall glow during takeoff ^and landing"});
  expectRejected("second action", {"The case shall float ^while holding the load"});
  expectRejected("supported timing", {"When x, the cart shall move on the ^next tick"});
  expectRejected("words before it", {"The hub shall use the cable, switching to radio ^if x",
                                     "The hub shall monitor the fan and trigger alarms ^if x"});
}

TEST(Ears, ASubjectIsNoTrigger) {
  expectRejected("triggers the action",
                 {"^A second tap shall cancel the timer", "^Overpressure shall open the vent",
                  "^Each fault shall be logged", "^The stop command shall close the valve",
                  "While x, ^a fault shall cause a restart"});
  expectFormulas({{"A reset shall not start the fan", "G ~reset_start_fan"},
                  {"When x, an alarm shall alert the crew", "G(x -> F alarm_alert_crew)"}});
}

TEST(Ears, AWordIsAnOperatorOnlyInItsContext) {
  expectFormulas(
      {{"The gate shall open only upon approval", "G(gate_open -> approval)"},
       {"When x, the lamp shall dim based on time zone", "G(x -> F lamp_dim_based_on_time_zone)"},
       {"When x, the hub shall set the link to not ready", "G(x -> F hub_set_link_to_not_ready)"},
       {"If the clerk submits an order where the total is missing, the hub shall warn",
        "G(clerk_submits_order_where_total_missing -> F hub_warn)"}});
}

TEST(Ears, AConditionWithAnUnevaluatedQuantityIsOneAtomWithANote) {
  for (const auto& [condition, atom] :
       {std::pair("the hub does not reply within 2 s", "hub_does_not_reply_within_2_s"),
        {"the lease expires within 2 days", "lease_expires_within_2_days"},
        {"the load exceeds 80% of the limit", "load_exceeds_80_percent_of_limit"},
        {"the load is high for 3 cycles", "load_high_for_3_cycles"}}) {
    const std::string sentence = std::format("If {}, the fan shall run", condition);
    expectFormulas({{sentence, std::format("G({} -> F fan_run)", atom)}});
    EXPECT_THAT(getNotes(sentence), testing::ElementsAre(testing::HasSubstr("is one atom")));
  }
  expectRejected("earlier statements",
                 {"If the lid is open and ^the fan is off for 3 cycles, the hub shall warn"});
  expectRejected("supported timing",
                 {"After ^2 s, the fan shall run", "When x, the fan shall run (^2 s)"});
  expectRejected("before the subject", {"When x within 2 s the ^fan shall run"});
}

TEST(Ears, AListOfConditionsTakesItsFinalJunction) {
  expectFormulas(
      {{"The fan shall run while x, while y, or while z", "G((x | y) | z -> fan_run)"},
       {"When x, when y, or when z, the fan shall run", "G((x | y) | z -> F fan_run)"},
       {"While x, when y, or when z, the fan shall run", "G(x & (y | z) -> F fan_run)"}});
  expectRejected("another action",
                 {"The logs shall be sent only if x, and ^the alarm messages only if y"});
  expectRejected("in full", {"The hub shall link the files when ^possible"});
}

TEST(Ears, APronounWithSeveralAntecedentsStaysInTheAtom) {
  expectFormulas(
      {{"If the check fails, it shall log the cause", "G(check_fails -> F it_log_cause)"},
       {"When the user opens a file, it shall be locked", "G(user_opens_file -> F it_be_locked)"}});
  EXPECT_EQ(tactus::english({"If the check fails, it shall stop\nIf the test fails, it shall stop"})
                .error.line,
            2);
}

TEST(Ears, AJunctionWithTwoScopesIsRejected) {
  expectRejected("each alone", {"The hub shall warn when x and ^when y"});
  expectRejected("another action",
                 {"The fan shall run at `LOW` when x > 5 and ^`HIGH` when x > 9"});
  expectFormulas({{"When a goal is edited and its name or frequency changes, the hub shall warn",
                   "G(goal_edited_and_its_name_or_frequency_changes -> F hub_warn)"}});
  expectRejected("last action or to all", {"The hub shall accept a job and send it if ^x"});
  expectRejected("expected an action",
                 {"When x, the hub shall, ^in addition to the log, send a report",
                  "The hub shall^: (a) stop, (b) beep when x"});
  expectRejected("words before it",
                 {"When x, the hub shall do the following: (a) stop (b) beep ^within 5 s"});
  expectFormulas(
      {{"When x, the hub shall check that the key is valid and not expired",
        "G(x -> F hub_check_that_key_valid_and_not_expired)"},
       {"When x, the hub shall: (a) stop; and (b) beep;", "G(x -> F hub_stop & F hub_beep)"}});
}

TEST(Ears, AConditionMayFollowTheModalVerbOrBeTheStartOfAnActivity) {
  expectFormulas(
      {{"The hub shall, during flight, send a report", "G(flight -> hub_send_report)"},
       {"The self-test shall complete within 2 s",
        "G(self_test_starts -> F[0,2s] self_test_complete)"},
       {"When x, the self-test shall complete within 2 s", "G(x -> F[0,2s] self_test_complete)"},
       {"Opening a file shall fail if x", "G(x -> F opening_file_fail)"}});
}

TEST(Ears, NoWordsAreLostOrMadeAnAction) {
  expectFormulas({{"When x, the lamp shall show #E24B4A within 2 s # a comment",
                   R"(G(x -> F[0,2s] "lamp_show_#_e24b4a"))"},
                  {"If the byte does not arrive, it shall stop", "G(~byte_arrives -> F it_stop)"}});
  expectRejected("not in the grammar",
                 {"When x, the hub shall store game data, ^not personal data"});
  expectRejected("each event", {"When x, the hub shall warn ^when opening a page"});
  expectRejected("words before it", {"The hub shall send errors and return 0 ^if x"});
}

TEST(Ears, ANegationOrAJunctionKeepsItsScope) {
  expectFormulas(
      {{"When a job arrives in a queue the user is not viewing, the hub shall warn",
        "G(job_arrives_in_queue_user_not_viewing -> F hub_warn)"},
       {"If the id does not exist, belongs to a guest, or is stale, the hub shall warn",
        "G(id_does_not_exist_belongs_to_guest_or_stale -> F hub_warn)"},
       {"If the hub sends the first block or the last block of frames, the lamp shall glow",
        "G(hub_sends_first_block_or_last_block_of_frames -> F lamp_glow)"}});
  expectRejected("throughout", {"If no reply arrives ^during startup, the hub shall warn"});
  expectRejected("words before it", {"The hub shall reject parameter writes made ^while armed"});
}

TEST(Ears, APronounDoesNotMergeTheAtomsOfTwoSentences) {
  EXPECT_EQ(tactus::english({"When a file arrives, the hub shall scan it\n"
                             "When a disk appears, the hub shall scan it"})
                .error.line,
            2);
}

TEST(Ears, AConditionIsSplitOnlyIntoWholeStatements) {
  for (const auto& [condition, atom] :
       {std::pair("the clerk adds, edits, or removes a row", "clerk_adds_edits_or_removes_row"),
        {"the cable is unplugged and replugged", "cable_unplugged_and_replugged"},
        {"the clerk enters a code and presses a key", "clerk_enters_code_and_presses_key"},
        {"the row is created, updated, or deleted by the clerk",
         "row_created_updated_or_deleted_by_clerk"},
        {"spare parts and a tool are available", "spare_parts_and_a_tool_available"},
        {"the hub can not prove that the lid is shut and the bay is clear",
         "hub_can_not_prove_that_lid_shut_and_bay_clear"},
        {"the width is 5px or wider", "width_5px_or_wider"}}) {
    expectFormulas({{std::format("When {}, the hub shall warn", condition),
                     std::format("G({} -> F hub_warn)", atom)}});
  }
  expectFormulas({{"When the probe fails or produces a spike, the hub shall warn",
                   "G(probe_fails | probe_produces_spike -> F hub_warn)"}});
}

TEST(Ears, ANegationOfAPartStaysInTheAtom) {
  expectFormulas(
      {{"While either door is not shut, the lamp shall glow",
        "G(either_door_not_shut -> lamp_glow)"},
       {"If the clerk decides not to pay, the hub shall warn",
        "G(clerk_decides_not_to_pay -> F hub_warn)"},
       {"If two lanes are not valid, the hub shall warn", "G(two_lanes_not_valid -> F hub_warn)"},
       {"If the host returns Not Found, the hub shall warn",
        "G(host_returns_not_found -> F hub_warn)"},
       {"If the query returns no rows, the hub shall warn",
        "G(query_returns_no_rows -> F hub_warn)"},
       {"If the log contains no rows, the hub shall warn", "G(~log_contains_rows -> F hub_warn)"},
       {"When x, the hub shall verify no jobs depend on the file",
        "G(x -> F hub_verify_no_jobs_depend_on_file)"}});
  expectRejected("negates", {"When x, the pump shall not start ^and display an error"});
}

TEST(Ears, AnAlternativeKeepsItsScope) {
  expectRejected(
      "last alternative",
      {"If the key is pressed, or if the gate opens while ^the arm is moving, the arm shall stop"});
  expectFormulas({{"When x, the hub shall sound the horn and email or page the clerk",
                   "G(x -> F hub_sound_horn_and_email_or_page_clerk)"}});
}

TEST(Ears, AndBetweenExclusiveConditionsIsRejected) {
  expectRejected("each alone", {"On startup ^and shutdown, the hub shall warn",
                                "While charging ^and discharging, the hub shall warn",
                                "When the lid opens and ^when the door opens, the hub shall warn",
                                "The hub shall warn if x < 1 and ^if x > 2",
                                "The hub shall log during a run ^and during a test"});
}

TEST(Ears, APronounIsNotResolvedToAnAgentOrAVerb) {
  expectFormulas(
      {{"When the hub receives a frame, it shall be logged",
        "G(hub_receives_frame -> F it_be_logged)"},
       {"When the clerk presses cancel, it shall stop", "G(clerk_presses_cancel -> F it_stop)"},
       {"When the cell is low, the hub shall warn and it shall stop",
        "G(cell_low -> F hub_warn & F it_stop)"}});
  expectRejected("continues other words", {"^AND the hub shall warn"});
}

TEST(Ears, AQuotedLetterAndEmphasisAreRead) {
  expectFormulas({{R"(When the clerk presses "A" on the keypad, the hub shall warn)",
                   "G(clerk_presses_a_on_keypad -> F hub_warn)"},
                  {"When x, the fan**shall** stop", "G(x -> F fan_stop)"}});
}

TEST(Ears, AConditionMayFollowOnceOrPrecedeAColon) {
  expectFormulas({{"The hub shall start once button 1 has been pressed",
                   "G(button_1_has_been_pressed -> F hub_start)"},
                  {"The hub shall beep once each time the key is pressed",
                   "G(key_pressed -> F hub_beep_once)"},
                  {"If a < b: the hub shall stop", "G(a < b -> F hub_stop)"}});
}

TEST(Ears, AConjunctOrAPronounKeepsItsSubject) {
  expectFormulas({{"When the user arrives and already has a key, the lock shall open",
                   "G(user_arrives_and_already_has_key -> F lock_open)"},
                  {"If several are open, it shall stop", "G(several_open -> F it_stop)"}});
  expectRejected("each alone",
                 {"When the app starts, and ^whenever the queue drains, the app shall sync"});
}

}  // namespace
}  // namespace tactus::detail::test
