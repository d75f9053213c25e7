import io

import pandas
import pytest

import tactus

LOG = "time,x,done\n0,0.1,2026-01-01T00:00:00\n1,,\n3,0.2,\n"
RULE = 'G(x <= 0.1 & done = "2026-01-01T00:00:00")'


def read_log(**options):
    return pandas.read_csv(io.StringIO(LOG), **options)


@pytest.mark.parametrize("frame", [read_log(), read_log().convert_dtypes(),
                                   read_log(parse_dates=["done"]),
                                   read_log(dtype={"x": "float32"})])
def test_a_frame_has_the_verdict_of_its_file(frame):
    assert tactus.monitor(RULE, LOG, csv=True, hold=True).step == 3
    assert tactus.monitor(RULE, frame, hold=True).step == 3


def test_the_index_of_a_frame_may_be_its_clock():
    named = read_log(index_col="time")
    unnamed = named.set_axis(pandas.to_timedelta(list(named.index), unit="s"))
    for frame in named, unnamed:
        assert tactus.monitor("F[0,2s] x > 0.1", frame, hold=True).step == 3


def test_a_series_is_a_step():
    stepwise = tactus.Monitor(RULE, hold=True)
    verdicts = [stepwise.add_step(row).value for _, row in read_log().iterrows()]
    assert verdicts == ["open", "open", "fails"]


def test_nan_is_missing_at_any_depth():
    rows = [{"g": {"x": 1}}, {"g": {"x": float("nan")}}]
    assert tactus.monitor("X(g.x < 1)", rows, hold=True).step == 2
