// The steps at which an EARS action is required.
#include <gmock/gmock.h>

#include "helpers/sentences.hpp"
#include "tactus/english.hpp"

namespace tactus::detail::test {
namespace {

TEST(Ears, AStateHoldsAtOnceAndATimingBoundsAnAction) {
  expectFormulas(
      {{"When x, the system shall inhibit thrust", "G(x -> system_inhibit_thrust)"},
       {"When x, the gate shall stay shut until y", "G(x -> gate_stay_shut W y)"},
       {"When x, the lamp shall glow within 500ms", "G(x -> F[0,500ms] lamp_glow)"},
       {"The hub shall reply within 2 s of a request", "G(request -> F[0,2s] hub_reply)"},
       {"When x, the horn shall sound for 2 seconds", "G(x -> horn_sound U[2s,inf] true)"},
       {"When x for 3 s, the airbag shall deploy without delay",
        "G(x S[3s,inf] x -> airbag_deploy)"}});
  expectRejected("event to count from", {"The hub shall reply ^within 2 s"});
  expectRejected("words before it", {"The hub shall offer an option to wait ^until x"});
  expectRejected("how long",
                 {"After x, the lift shall ^be idle", "While y, the lift shall not ^move after x"});
  expectRejected("two events", {"When x, the lift shall move after ^the door shuts"});
  expectRejected("delay", {"When x, the lift shall move after ^5 seconds"});
}

TEST(Ears, AnAtomHidesNoDeadlineOfAnAction) {
  expectRejected(
      "one of the units",
      {"When x, the fan shall stop ^within T_max", "When x, the fan shall stop ^within 2 m",
       "When x, the fan shall stop ^in T_max", "When x, the fan shall stop ^within the limit"});
  EXPECT_THAT(
      getNotes("R1: When the load reaches 8 bar, the fan shall run"),
      testing::ElementsAre(testing::StartsWith("R1: 'the load reaches 8 bar' is one atom")));
  EXPECT_THAT(getNotes("When x and y or z, the fan shall run"),
              testing::ElementsAre(testing::HasSubstr("binds tighter")));
  EXPECT_THAT(getNotes("When (x and y) or load_above_8, the fan shall run"), testing::IsEmpty());
}

TEST(Ears, ATimeoutCountsFromItsStartOrOverEveryInterval) {
  expectFormulas({{"If no pulse is received within 5 s, the horn shall sound",
                   "G(H[0,5s] ~pulse_received & O[5s,inf] true -> F horn_sound)"},
                  {"If the hub does not reply within 2 s of a request, the horn shall sound",
                   "G(~hub_replies S[2s,inf] (request & ~hub_replies) -> F horn_sound)"}});
  expectRejected("different steps",
                 {"When x, if ^no pulse is received within 2 s, the horn shall sound"});
  expectRejected("a negation", {"The horn shall sound if the lease expires ^within 2 days"});
}

TEST(Ears, ActionsMayBeOrdered) {
  expectFormulas(
      {{"When x, the lift shall shut the door and then ring a bell",
        "G(x -> F(lift_shut_door & F lift_ring_bell))"},
       {"The lift shall move only after the door shuts", "G(lift_move -> O door_shuts)"},
       {"When x, the horn shall sound until y or until z", "G(x -> horn_sound W (y | z))"}});
  expectRejected("orders the responses",
                 {"When x, the lift shall ^shut the door and then ring a bell within 2 s"});
  expectRejected("state starts", {"The flag shall ^remain set until y"});
  expectRejected("must start", {"When x, the horn shall sound for at most ^2 s"});
}

TEST(Ears, MoreThanADurationIsStrict) {
  expectFormulas(
      {{"When x for more than 3 s, the fan shall stop", "G(x & H[0,3s] Y x -> F fan_stop)"},
       {"When x for over 3 s, the fan shall stop", "G(x & H[0,3s] Y x -> F fan_stop)"},
       {"When x for at least 3 s, the fan shall stop", "G(x S[3s,inf] x -> F fan_stop)"},
       {"After an outage longer than 1 s, the fan shall stop",
        "G(outage & H[0,1s] Y outage -> F fan_stop)"}});
  EXPECT_THAT(tactus::english({"When x for longer than 3 s, the fan shall stop"}).meanings,
              testing::ElementsAre(testing::HasSubstr("more than 3s ago")));
}

TEST(Ears, ALimitHoldsAtOnce) {
  expectFormulas({{"When x, the drive shall limit torque", "G(x -> drive_limit_torque)"},
                  {"When x, the drive shall automatically cap torque",
                   "G(x -> drive_automatically_cap_torque)"},
                  {"When x, the torque shall be restricted", "G(x -> torque_be_restricted)"},
                  {"When x, the torque shall be logged", "G(x -> F torque_be_logged)"}});
}

TEST(Ears, ADeadlineCoversTheActionsOfItsModalVerb) {
  expectFormulas({{"When x, the lift shall stop and open the door within 1 s",
                   "G(x -> F[0,1s] lift_stop & F[0,1s] lift_open_door)"}});
  EXPECT_THAT(tactus::english({"When x, the lift shall stop and shall beep within 1 s"}).meanings,
              testing::ElementsAre(
                  "At every step where 'x' holds, ('lift stop' holds then or at some later step, "
                  "with no deadline) and ('lift beep' holds then or at most 1s later)."));
}

TEST(Ears, SomePhrasesMayFollowATiming) {
  expectFormulas(
      {{"When x, the hub shall restart within 2 s without data loss",
        "G(x -> F[0,2s] hub_restart_without_data_loss)"},
       {"When x, the fan shall stop immediately, regardless of the load", "G(x -> fan_stop)"},
       {"When x, the hub shall reply within 2 s for small files",
        "G(x & small_files -> F[0,2s] hub_reply)"},
       {"When x for 2 s in eco mode, the fan shall stop",
        "G((x & eco_mode) S[2s,inf] (x & eco_mode) -> F fan_stop)"}});
  expectRejected("before the timing",
                 {"When x, the hub shall save the log within 2 s ^for later review"});
}

TEST(Ears, ADurationMayPrecedeAStateThatLasts) {
  expectFormulas({{"The screen shall lock after 5 s of inactivity",
                   "G(inactivity S[5s,inf] inactivity -> F screen_lock)"},
                  {"When x for > 3 s, the fan shall stop", "G(x & H[0,3s] Y x -> F fan_stop)"}});
  expectRejected("delay", {"The screen shall lock after ^5 s of startup"});
}

TEST(Ears, ADeadlineCountsFromTheTriggerOrTheStimulus) {
  expectFormulas(
      {{"When a leak is detected, the pump shall stop within 2 s of detection",
        "G(leak_detected -> F[0,2s] pump_stop)"},
       {"The hub shall respond to a ping within 2 s", "G(ping -> F[0,2s] hub_respond_to_ping)"},
       {"When x, the pump shall immediately stop and open the vent within 2 s",
        "G(x -> pump_stop & F[0,2s] pump_open_vent)"}});
  expectRejected("two events",
                 {"When the request is checked, the hub shall reply within 2 s of ^the request"});
}

TEST(Ears, AnOrderWithoutATriggerCountsFromTheFirstStep) {
  expectFormulas(
      {{"The port shall be opened before data is sent",
        "~data_sent W (port_be_opened & ~data_sent)"},
       {"After x, the lift shall not move", "G(x -> G ~lift_move)"},
       {"With the brake released, the car shall not warn", "G(brake_released -> ~car_warn)"}});
  EXPECT_THAT(getNotes("The lift shall not move until x"),
              testing::ElementsAre(testing::HasSubstr("first step only")));
  expectRejected("event to count from", {"Each job shall be checked ^before it is run"});
}

TEST(Ears, OnceMayStartAPeriod) {
  expectFormulas({{"The hub shall report once a second", "G F[0,1s] hub_report"},
                  {"The hub shall report once a job arrives", "G(job_arrives -> F hub_report)"}});
  expectRejected("not in the grammar", {"^Once per second node A shall report"});
}

TEST(Ears, ADeadlineDoesNotCountFromAStateOrAnotherEvent) {
  expectFormulas({{"The hub shall detect a stall within 2 s while driving",
                   "G(driving & stall -> F[0,2s] hub_detect_stall)"},
                  {"When x, the hub shall send a code valid for 5 minutes",
                   "G(x -> F hub_send_code_valid_for_5_minutes)"}});
  expectRejected(
      "two events",
      {"When the user is authenticated, the hub shall reply within 2 s of ^authorization",
       "When x, the hub shall detect ^a stall within 2 s"});
  expectRejected("tolerance", {"The hub shall set the clock ^within 1 ms of UTC"});
}

TEST(Ears, ADeadlineMayBeStrictOrHaveOtherUnits) {
  expectFormulas(
      {{"When x, the fan shall stop in under 2 s", "G(x -> ~(~fan_stop U[2s,inf] true))"},
       {"When x, the fan shall stop in less than 2 clock cycles", "G(x -> fan_stop | X fan_stop)"},
       {"When x, the fan shall stop within 50 µs", "G(x -> F[0,50us] fan_stop)"},
       {"When x, the fan shall stop within 1 week", "G(x -> F[0,604800s] fan_stop)"},
       {"When x, the fan shall stop within 1 min 30 s", "G(x -> F[0,90s] fan_stop)"},
       {"When ``x``, the fan shall self\u2011test", "G(x -> F fan_self_test)"}});
}

TEST(Ears, TheReadBackShowsTheStartOfATimeout) {
  EXPECT_THAT(
      tactus::english({"If no reply within 5 s of x, the horn shall sound in under 2 s"}).meanings,
      testing::ElementsAre(
          "At every step where 'reply' does not hold ever since a step at least 5s ago where 'x' "
          "holds and 'reply' does not hold, 'horn sound' holds then or less than 2s later."));
}

TEST(Ears, TheReadBackShowsAMissingDeadline) {
  EXPECT_THAT(tactus::english({"When x, the door shall close"}).meanings,
              testing::ElementsAre("At every step where 'x' holds, 'door close' holds then or at "
                                   "some later step, with no deadline."));
}

TEST(Ears, AStateThatRespondsToAStateHoldsAtOnce) {
  expectFormulas(
      {{"When the form is invalid, the key shall be disabled",
        "G(form_invalid -> key_be_disabled)"},
       {"When the form is submitted, the key shall be disabled",
        "G(form_submitted -> F key_be_disabled)"},
       {"If the link is down, the hub shall reject all commands",
        "G(link_down -> hub_reject_all_commands)"},
       {"When in eco mode, the panel shall show a leaf", "G(in_eco_mode -> panel_show_leaf)"},
       {"Whenever the lid is open, the panel shall show a bell", "G(lid_open -> panel_show_bell)"},
       {"When the lid is open, the panel shall show a bell", "G(lid_open -> F panel_show_bell)"}});
}

TEST(Ears, AStateThatOutlastsItsEventNeedsAnEnd) {
  expectRejected("how long", {"When the clerk disables alerts, the hub shall not ^warn",
                              "When the fuse blows, the pump shall never ^start again",
                              "When the fuse blows, the pump shall no longer ^run",
                              "When the key expires, the hub shall ^reject subsequent requests"});
  expectRejected(
      "after the first",
      {"When the lid opens, the horn shall sound for 9 s unless ^the clerk presses a key"});
  EXPECT_THAT(getNotes("When the fuse blows, the gate shall stay shut"),
              testing::ElementsAre(testing::HasSubstr("only while the condition holds")));
}

TEST(Ears, AStateMayContinueAnAction) {
  expectFormulas({{"When x, the relay shall open within 1 s and stay open until y",
                   "G(x -> F[0,1s](relay_open & relay_stay_open W y))"},
                  {"When x, the hub shall light the lamp and keep it on for 2 s",
                   "G(x -> F(hub_light_lamp & hub_keep_it_on U[2s,inf] true))"},
                  {"When x, the hub shall keep the gate shut and raise an alarm within 1 s",
                   "G(x -> hub_keep_gate_shut & F[0,1s] hub_raise_alarm)"}});
  expectRejected("follow the wait", {"When x, the hub shall wait for 2 s and ^retry"});
}

TEST(Ears, AnActionIsDoneOnceInAPhaseOrBeforeAnEvent) {
  expectFormulas({{"The hub shall load the table during startup",
                   "G(startup & ~Y startup -> startup U (startup & hub_load_table))"},
                  {"The hub shall display a logo during startup", "G(startup -> hub_display_logo)"},
                  {"If the file is open, the hub shall warn before exiting",
                   "G(file_open & ~Y file_open -> ~exiting W (hub_warn & ~exiting))"},
                  {"The pump shall start only after a card is read and a key is pressed",
                   "G(pump_start -> O card_read & O key_pressed)"},
                  {"The pump shall start only after x for 2 s", "G(pump_start -> x S[2s,inf] x)"}});
  EXPECT_THAT(tactus::english({"The hub shall load the table during startup"}).meanings,
              testing::ElementsAre(testing::HasSubstr("'startup' holds at the previous step")));
}

TEST(Ears, ARateLimitAToleranceOrAWindowIsNoDeadline) {
  expectRejected("minimum rate", {"The hub shall report at most ^once per hour",
                                  "The hub shall send at most one report ^every 2 s"});
  expectRejected("tolerance or a window", {"While x, the latency shall remain ^within 2 s",
                                           "When x, the hub shall ignore presses ^within 2 s",
                                           "When x, the hub shall list doses due ^within 2 h",
                                           "When x, the hub shall send no frames ^within 2 s"});
  expectFormulas({{"When x, the hub shall start to ignore presses within 2 s",
                   "G(x -> F[0,2s] hub_start_to_ignore_presses)"}});
  expectRejected("words before it", {"When x, the hub shall set a timer ^for 2 s",
                                     "When x, the hub shall show the days ^until expiry"});
  expectRejected("delay", {"The job shall end after ^retry_delay"});
  expectFormulas({{"If the clerk mutes the horn for 2 s, the lamp shall glow",
                   "G(clerk_mutes_horn_for_2_s -> F lamp_glow)"},
                  {"If the load does not stay high for 2 s, the lamp shall glow",
                   "G(load_does_not_stay_high_for_2_s -> F lamp_glow)"}});
}

TEST(Ears, AnIndicationABoundOrAPolicyHoldsWithItsCondition) {
  expectFormulas(
      {{"When the list is loading, the page shall show a spinner",
        "G(list_loading -> page_show_spinner)"},
       {"When the form is being sent, the page shall disable the button",
        "G(form_being_sent -> page_disable_button)"},
       {"The lamp shall indicate when the coil is energized", "G(coil_energized -> lamp_indicate)"},
       {"The lamp shall show clearly when the lid is open", "G(lid_open -> lamp_show_clearly)"},
       {"The hub shall forward nothing when the link is down",
        "G(link_down -> hub_forward_nothing)"},
       {"When the queue is full, the hub shall reject a request",
        "G(queue_full -> hub_reject_request)"},
       {"If the queue is empty, `pop()` shall return 0", "G(queue_empty -> \"pop()_return_0\")"},
       {"When x, the hub shall send at most one reply", "G(x -> hub_send_at_most_one_reply)"},
       {"The horn shall emit between 60 and 65 decibels when sounding",
        "G(sounding -> horn_emit_between_60_and_65_decibels)"},
       {"When configured to filter, the hub shall drop long frames",
        "G(configured_to_filter -> hub_drop_long_frames)"}});
}

TEST(Ears, AStateThatAnEventStartsNeedsAnEnd) {
  expectRejected("how long",
                 {"After `close()`, `pop()` shall ^return 0",
                  "When the hub starts, the hub shall always ^use port 80",
                  "When the user logs out, the app shall ^prevent access",
                  "When the clerk taps, the timer shall stop counting and ^keep the value"});
  expectFormulas(
      {{"When the clerk taps, the horn shall always sound", "G(clerk_taps -> horn_sound)"}});
}

TEST(Ears, AnObjectDoesNotHideTheTrigger) {
  expectRejected("needs an event", {"While armed, the hub shall report a failure ^within 1 s"});
  expectRejected("needs an event",
                 {"When the filter is enabled, the hub shall check each frame ^before sending"});
  expectRejected("another phrase",
                 {"The hub shall detect a stall, and shall stop within 2 s of ^that stall"});
  expectRejected("may be a condition", {"The lamp shall show the level ^for three clicks"});
  expectRejected("trigger of the next",
                 {"While idle, the lock shall accept ^a command and open the door"});
  expectRejected("two events",
                 {"The hub shall respond to ^a fault within 1 s of the scan completion"});
  expectFormulas({{"While armed, the hub shall raise an error within 1 s",
                   "G(armed -> F[0,1s] hub_raise_error)"},
                  {"The hub shall respond to a fault within 1 s of the fault",
                   "G(fault -> F[0,1s] hub_respond_to_fault)"},
                  {"When the lid is opened, the hub shall warn within 2 s of the lid being opened",
                   "G(lid_opened -> F[0,2s] hub_warn)"}});
}

TEST(Ears, OnlyAPeriodicMessageHasATimeoutWithoutAStart) {
  expectFormulas({{"If no code is received within 2 s, the horn shall sound",
                   "G(no_code_received_within_2_s -> F horn_sound)"}});
}

TEST(Ears, ADurationMayHaveALeadingPointARemarkOrATolerance) {
  expectFormulas({{"The hub shall poll every .5 s", "G F[0,500ms] hub_poll"},
                  {"When x, the hub shall stop within 2 s [TBR]", "G(x -> F[0,2s] hub_stop)"},
                  {"When x, the hub shall delete logs older than 7 days",
                   "G(x -> F hub_delete_logs_older_than_7_days)"}});
  expectRejected("full stop", {"The hub shall stop ^.Then it starts"});
  EXPECT_THAT(getNotes("The hub shall poll every 2 s ± 1 s"),
              testing::ElementsAre(testing::HasSubstr("upper end")));
}

}  // namespace
}  // namespace tactus::detail::test
