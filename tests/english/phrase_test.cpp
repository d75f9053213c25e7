// An atom hides nothing that changes a requirement, and different phrases get different atoms.
#include <gmock/gmock.h>

#include "helpers/sentences.hpp"
#include "tactus/english.hpp"

namespace tactus::detail::test {
namespace {

TEST(Phrase, ARangeIsNotSplit) {
  expectRejected("a comparison", {"between ^1 and 5, never alarm", "never the level is ^1-5",
                                  "never the level is 1 or ^5"});
  expectFormulas(
      {{"While \"depth >= 30\", the hatch shall lock", "G(\"depth >= 30\" -> hatch_lock)"}});
}

TEST(Phrase, AnOperatorWordInItsEverydaySenseIsRejected) {
  expectRejected("with _", {"whenever the clerk ^releases the order, print",
                            "whenever done, robot ^releases part", "driver ^releases pedal",
                            "always (the server ^responds to the client)",
                            "While a truck ^precedes the car, the radar shall track",
                            "whenever ^next station is announced, chime",
                            "When ^next page, the reader shall scroll", "never ^next to the wall"});
  expectFormulas({{"the key turns releases the door is locked", "key_turns R door_locked"},
                  {"whenever done, (reset) releases alarm", "G(done -> reset R alarm)"},
                  {"When (next x), the lamp shall glow", "G(X x -> F lamp_glow)"},
                  {"next (station is announced)", "X station_announced"}});
}

TEST(Phrase, TheLetterAStaysWhereItIsAName) {
  expectFormulas({{"never pump A runs and pump B runs", "G ~(pump_a_runs & pump_b_runs)"},
                  {"NEVER PHASE A IS LIVE", "G ~phase_a_live"},
                  {"never line a low", "G ~line_a_low"},
                  {"A overheats until B overheats", "a_overheats U b_overheats"},
                  {"never the current exceeds 5 A", "G ~(current > 5)"},
                  {"The relay shall feed bus A", "G relay_feed_bus_a"},
                  {"When a guest presses a key, the desk shall send the guest a card",
                   "G(guest_presses_key -> F desk_send_guest_card)"}});
}

TEST(Phrase, AConditionIsNotPartOfAnAtom) {
  expectRejected(
      "'while P, the S shall R'",
      {"^At dusk lamps shall glow", "^Pressing the lever the gate shall open",
       "The boiler ^in eco mode shall idle", "The boiler shall idle ^in eco mode",
       "The boiler shall be off ^in the service state", "The breaker shall trip ^on a surge",
       "The fan shall spin ^above 40 degrees", "The bell shall ring ^at the end of a lap",
       "The oven shall stop ^with the door open", "The pump shall rest ^following a purge",
       "whenever the key turns ^in test mode, honk"});
  expectFormulas(
      {{"While the boiler is in eco mode, the fan shall idle", "G(boiler_in_eco_mode -> fan_idle)"},
       {"While in flight, the door shall be locked", "G(in_flight -> door_be_locked)"},
       {"The top of the mast shall turn on lights", "G top_of_mast_turn_on_lights"},
       {"The till_unit shall show the sum on the screen", "G till_unit_show_sum_on_screen"},
       {"The logger shall store readings in flash", "G logger_store_readings_in_flash"}});
}

TEST(Phrase, AnActionHasNoAdverbOrPrepositionalAdjunct) {
  expectRejected(
      "with _",
      {"When x, the airbag shall deploy ^with immediate effect",
       "When x, the airbag shall deploy ^forthwith", "When x, the airbag shall deploy ^directly",
       "When x, the airbag shall ^swiftly deploy", "When x, the airbag shall deploy ^on the spot",
       "When x, the airbag shall deploy ^fast", "The car shall stop ^at the red light",
       "The car shall stop ^for pedestrians", "The car shall stop ^on the signal",
       "The lamp shall glow ^in the tunnel", "The pump shall run ^pending approval",
       "The pump ^alone shall run"});
  expectFormulas(
      {{"The hub shall send an early warning to the driver", "G hub_send_early_warning_to_driver"},
       {"The power supply shall enable fast charging", "G power_supply_enable_fast_charging"},
       {"The valve shall open_fully", "G valve_open_fully"},
       {"The car shall stop_for_pedestrians", "G car_stop_for_pedestrians"},
       {"The car shall keep the speed below 50", "G(speed < 50)"}});
}

TEST(Phrase, AnAcronymIsNotAnArticle) {
  expectFormulas({{"never the AN sensor fails", "G ~an_sensor_fails"},
                  {"never sensor AN fails", "G ~sensor_an_fails"},
                  {"NEVER AN ALARM SOUNDS", "G ~alarm_sounds"}});
}

TEST(Phrase, ARestrictionNegationQuantifierOrModalIsNotPartOfAnAtom) {
  expectRejected(
      "is not in the grammar",
      {"The lift shall move ^without load", "whenever ^any door opens, glow",
       "never ^both doors are open", "The hub shall drop a packet ^that loops",
       "always the valve ^has to close", "The pump shall stop ^because the tank overflows"});
  expectRejected("supported timing",
                 {"The probe shall sample in ^10 ms", "The bell shall wait half ^a second"});
}

TEST(Phrase, CoordinatedNounsOrPredicatesAreNotPropositions) {
  expectRejected(
      "in full",
      {"whenever smoke ^or heat is detected, alarm", "never the left door ^or the right door opens",
       "never the lamp is red ^or green", "never the lamp is lit ^and not flashing",
       "whenever the door opens ^and closes, chime",
       "never the guest presses the knob ^or the lever",
       "never the guest presses the knob ^and holds the lever",
       "never the front brakes ^and the rear brakes are hot", "never valve_1 ^or valve_2 leaks",
       "the gate is shut ^or eventually shut"});
  expectFormulas(
      {{"never the timer expires or the knob is pressed", "G ~(timer_expires | knob_pressed)"},
       {"never the motor hums and the fan spins", "G ~(motor_hums & fan_spins)"},
       {"never door open and lift moving", "G ~(door_open & lift_moving)"},
       {"never grant 1 and busy", "G ~(grant_1 & busy)"},
       {"never the lamp is red or (smoke)", "G ~(lamp_red | smoke)"}});
}

TEST(Phrase, APronounWithAnAntecedentIsRejected) {
  expectRejected("repeat the noun", {"whenever a file arrives, the hub scans ^it",
                                     "whenever the car stops, ^its lamp is on"});
  expectFormulas({{"whenever it rains, the roof is shut", "G(it_rains -> roof_shut)"}});
}

TEST(Phrase, ProseIsNotAnInitialCondition) {
  expectRejected("'always P'", {"^The controller copies the input to the output buffer."});
  expectRejected("second statement", {"always the door is shut the lamp ^is off",
                                      "The gate shall lock as a train ^passes"});
  expectFormulas({{"the door is shut", "door_shut"}});
}

TEST(Phrase, DifferentValuesGiveDifferentAtoms) {
  expectFormulas({{"never the gain is 1.5 and the gain is 15", "G ~(\"gain_1.5\" & gain_15)"},
                  {"never the load is 5 MW and the load is 5 mW", "G ~(load_5_MW & load_5_mw)"}});
  expectRejected("1000", {"whenever the count is 1^,250 alarm"});
  expectRejected("quotes", {"never the offset is ^-5", "never the note is C^# sharp"});
}

TEST(Phrase, ComposedAndDecomposedAccentsAreOneName) {
  EXPECT_THAT(tactus::english({"caf\u00E9\ncafe\u0301\nCAFE\u0301\n\"cafe\u0301\""}).atoms,
              testing::ElementsAre("caf\u00E9"));
  EXPECT_EQ(tactus::english({"\u00E9: x\ne\u0301: y"}).error.line, 2);
}

}  // namespace
}  // namespace tactus::detail::test
