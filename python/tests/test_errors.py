import pickle

import pytest

import tactus


def catch_error(function, *arguments, **keywords):
    with pytest.raises(tactus.InputError) as caught:
        function(*arguments, **keywords)
    return caught.value


def test_an_error_has_its_argument_line_and_column():
    error = catch_error(tactus.sat, "p", entails="p &\n  é & )")
    assert (error.argument, error.filename, error.line, error.column) == ("entails", None, 2, 7)
    assert error.message in str(error)
    assert vars(pickle.loads(pickle.dumps(error))) == vars(error)


def test_an_error_in_a_file_names_the_file(tmp_path):
    path = tmp_path / "model.json"
    path.write_bytes(b'{"states": ["s"],\r\n "transitions": [["s", "t\xe9"]]}')
    for error in catch_error(tactus.check, path, "true"), catch_error(tactus.Model, path):
        assert (error.argument, error.filename, error.line) == ("model", str(path), 2)
    assert "absent" in str(catch_error(tactus.sat, tmp_path / "absent"))


def test_advice_names_a_keyword():
    error = catch_error(tactus.check, {"states": ["s"], "transitions": []}, "AG true")
    assert "stutter=True" in error.message
    assert "csv=True" in catch_error(tactus.monitor, "G a", "a,b\n1,0\n").message


def test_a_step_is_a_dictionary():
    with pytest.raises(TypeError, match="must be a dictionary"):
        tactus.monitor("G p", [{"p"}])


def test_reading_a_model_has_limits():
    states = [f"s{index}" for index in range(100_000)]
    with pytest.raises(RuntimeError, match="unknown"):
        tactus.Model({"states": states, "transitions": []}, stutter=True, timeout=1e-9)


def test_a_file_name_is_not_read_as_a_trace_of_one_step(tmp_path):
    (tmp_path / "log").touch()
    for name in "absent.csv", str(tmp_path / "log"):
        assert "pathlib.Path" in catch_error(tactus.monitor, "G p", name).message


def test_a_cell_of_the_wrong_type_is_an_error_of_the_monitor():
    stepwise = tactus.Monitor("G(speed < 5)")
    assert catch_error(stepwise.add_step, {"speed": "fast"}).argument == "values"
    assert catch_error(tactus.Monitor, "G (").column == 4


@pytest.mark.parametrize("keywords", [{"timeout": 0}, {"timeout": float("nan")}, {"memory": -1},
                                      {"threads": 0}, {"syntax": "x"}, {"options": {"x": 1}},
                                      {"valid": True, "entails": "q"}])
def test_an_invalid_value_is_bad_input(keywords):
    assert catch_error(tactus.sat, "p", **keywords).line == 0


@pytest.mark.parametrize("keywords", [{"formula": 1}, {"formula": "p", "agents": [1]},
                                      {"formula": None}, {"formula": "p", "core": "yes"}])
def test_a_value_of_another_type_names_its_keyword(keywords):
    with pytest.raises(TypeError, match=f"{list(keywords)[-1]} must be"):
        tactus.sat(**keywords)
