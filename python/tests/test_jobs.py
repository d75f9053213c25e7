import collections
import datetime
import inspect
import pickle
import typing

import numpy
import pytest

import tactus
from tactus import Verdict, _core
from tactus._record import Record

SWITCH = {"states": ["off", "on"], "initial": ["off"], "labels": {"on": {"lit"}},
          "transitions": [("off", "on"), ("on", "off"), ("off", "off")]}
RECORDING = """<fcd-export><timestep time="0">
<vehicle id="a" speed="9" pos="10" lane="e_0"/><vehicle id="b" speed="9" pos="12" lane="e_0"/>
</timestep></fcd-export>"""


def assert_matches_type(value, hint):
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Literal:
        assert value in arguments
    elif arguments[1:] == (type(None),):
        if value is not None:
            assert_matches_type(value, arguments[0])
    elif origin in (list, dict):
        assert isinstance(value, origin)
        for item in value.values() if origin is dict else value:
            assert_matches_type(item, arguments[-1])
    else:
        assert isinstance(value, hint)
    if isinstance(value, Record):
        hints = value._get_attribute_types()
        assert set(value.to_dict()) <= {name.rstrip("_") for name in hints} | {"verdict"}
        for name, attribute_hint in hints.items():
            assert_matches_type(getattr(value, name), attribute_hint)


def test_each_job_has_a_function_with_the_keywords_of_its_request():
    page_keywords = {"model_only", "steps", "step", "back"}
    for job in _core.list_jobs():
        function = getattr(tactus, "check_recording" if job == "recording" else job)
        expected = set(_core.list_keywords(job)) - page_keywords | {"timeout", "memory"}
        assert set(inspect.signature(function).parameters) == expected


def test_each_member_of_a_result_is_an_attribute_of_the_declared_type(examples, tmp_path):
    (tmp_path / "fcd.xml").write_text(RECORDING)
    boiler = examples / "boiler.txt"
    results = [
        tactus.sat("<<a>>G F p & <<b>>F G ~p", core=True, tableau=True, stats=True),
        tactus.sat("F(speed > 3)", model=True),
        tactus.sat("Box p -> p", valid=True, frames="K"),
        tactus.synth(examples / "arbiter.tlsf", controller="aag"),
        tactus.synth("G(x > 1 -> g) & G(s -> ~g)", outputs=["g"], core=True),
        tactus.check(examples / "mutex.json", "AG(wait1 -> AF crit1)"),
        tactus.check(examples / "train-gate.json", "<<train>>F in_gate"),
        tactus.check(examples / "train-gate.json", "<<gate>>G ~in_gate", strategies="uniform"),
        tactus.check(examples / "muddy-children.json", "K{ann} ann_muddy"),
        tactus.check(examples / "level-crossing.ispl"),
        tactus.check(examples / "semaphore.smv"),
        tactus.hyper(examples / "timing-leak.program", property="ni"),
        tactus.hyper(examples / "compare-early-exit.program", property="ct"),
        tactus.traffic(examples / "safe-distance.mlsl", examples / "motorway.road"),
        tactus.check_recording(examples / "collision-freedom.mlsl", tmp_path / "fcd.xml",
                               car_length=4.5),
        tactus.english(boiler, check=True),
        tactus.english(examples / "self-driving-car.txt", check=True),
        tactus.explain("G(a -> F b)"),
        tactus.automaton("G F p", parity=True),
        tactus.automaton("p U q", finite=True),
        tactus.monitor(boiler, examples / "boiler-log.csv", english=True, all=True, plot=True),
        tactus.monitor("G(a -> F b)", "a\n"),
    ]
    for result in results:
        assert_matches_type(result, type(result))
        copy = pickle.loads(pickle.dumps(result))
        assert copy == result and str(copy) == str(result) != ""


def test_a_model_from_sat_satisfies_its_formula():
    formula = "<<a>>G p & <<a>>F ~p"
    model = tactus.sat(formula, model=True).model
    assert tactus.check(model, formula).verdict == Verdict.HOLDS
    assert tactus.check(model.to_dict(), f"~({formula})").verdict == Verdict.FAILS
    assert pickle.loads(pickle.dumps(model)).to_dict() == model.to_dict()


def test_a_dictionary_is_a_model():
    evidence = tactus.check(SWITCH, "AF lit").results[0].evidence
    assert (evidence.kind, evidence.states) == ("lasso", ["off"])
    assert tactus.check({"states": range(2), "transitions": [(0, 1)], "labels": {1: ["p"]}},
                        "AF AG p", stutter=True)


def test_a_mapping_gives_parameters():
    formula = "let n = 1;\nF[0,n] p & G[0,1] ~p"
    assert not tactus.sat(formula)
    assert tactus.sat(formula, params={"n": 2})


def test_an_empty_list_of_inputs_is_not_absent():
    assert tactus.synth("G p", inputs=[]).outputs == ["p"]


def test_an_undecided_result_has_no_truth_value(intractable_formula):
    result = tactus.sat(intractable_formula, timeout=0.05)
    assert (result.verdict, result.reason) == (Verdict.UNKNOWN, "time")
    with pytest.raises(ValueError, match="neither true nor false"):
        bool(result)


def test_a_recording_lists_its_violations(examples, tmp_path):
    (tmp_path / "fcd.xml").write_text(RECORDING)
    result = tactus.check_recording(examples / "collision-freedom.mlsl", str(tmp_path / "fcd.xml"),
                                    car_length=4.5)
    assert [sorted(violation.cars) for violation in result.violations] == [["a", "b"]]


def test_rows_give_the_same_verdict_at_once_and_step_by_step():
    specification = "G(speed > 120 -> F[0,2s] brake)"
    rows = [{"time": time, "speed": 125.5, "brake": False} for time in range(5)]
    stepwise = tactus.Monitor(specification)
    verdicts = [stepwise.add_step(row) for row in rows]
    result = tactus.monitor(specification, iter(rows))
    assert result.verdict == Verdict.FAILS
    assert verdicts.index(Verdict.FAILS) + 1 == result.step == stepwise.get_result().step


def test_each_formula_of_a_model_has_a_truth_value(examples):
    results = tactus.check(examples / "semaphore.smv").results
    assert [bool(result) for result in results] == [True, False]
    assert results[1].verdict is Verdict.FAILS


def test_a_copy_of_a_model_does_not_depend_on_its_file(examples, tmp_path):
    for name in "mutex.json", "level-crossing.ispl":
        path = tmp_path / name
        path.write_bytes((examples / name).read_bytes())
        model = tactus.Model(path)
        path.unlink()
        assert tactus.check(pickle.loads(pickle.dumps(model)), "AG true")


def test_a_false_flag_is_absent():
    assert tactus.sat("p", entails="p", valid=0).verdict == Verdict.HOLDS


@pytest.mark.parametrize("times", [
    [datetime.timedelta(seconds=second) for second in (0, 2, 2.5)],
    [datetime.time(9, 0, second) for second in (0, 2, 3)],
    numpy.array([0, 2 * 10**9, 2 * 10**9 + 1], "timedelta64[ns]"),
    numpy.array([0, 2000, 2001], "timedelta64[ms]"),
    numpy.array([0, 2 * 10**9, 2 * 10**9 + 1], "datetime64[ns]"),
    numpy.array([0, 2, 3], "datetime64[s]")])
def test_a_time_keeps_its_unit(times):
    rows = [{"time": time, "p": False} for time in times]
    assert tactus.monitor("F[0,2s] p", rows).step == 3
    verdicts = list(map(tactus.Monitor("F[0,2s] p").add_step, rows))
    assert verdicts == [Verdict.OPEN, Verdict.OPEN, Verdict.FAILS]


def test_a_time_may_be_a_datetime():
    rows = [collections.UserDict(time=datetime.datetime(2020, 1, 1, 0, 0, second), p=False)
            for second in (0, 3)]
    assert not tactus.monitor("F[0,2s] p", rows)
    assert list(map(tactus.Monitor("F[0,2s] p").add_step, rows)) == [Verdict.OPEN, Verdict.FAILS]
