from xml.etree import ElementTree

import pytest

import tactus


def get_text(picture):
    return "".join(ElementTree.fromstring(picture._repr_svg_()).itertext())


def test_each_kind_of_picture_shows_its_content(examples):
    assert "asking" in get_text(tactus.Model(examples / "train-gate.json"))
    assert "asking" in get_text(tactus.check(examples / "train-gate.json", "EF in_gate"))
    assert "barrier" in get_text(tactus.check(examples / "level-crossing.ispl"))
    assert "grant" in get_text(tactus.automaton("G(request -> F grant)"))
    assert "grant" in get_text(
        tactus.synth("G(request <-> X grant)", inputs=["request"], controller="aag").controller)
    assert "goal" in get_text(tactus.sat("<<a>>F goal", tableau=True).tableau)
    assert "ego" in get_text(tactus.traffic("<@ re(ego) @>", examples / "motorway.road"))
    assert "speed" in get_text(tactus.monitor("G(speed < 5)", [{"speed": 7}], plot=True))


def test_the_final_phase_of_a_closed_tableau_omits_its_states():
    tableau = tactus.sat("G p & F ~p", tableau=True).tableau
    assert len(tableau.select_phase("final").to_dot()) < len(tableau.to_dot())


def test_a_name_stays_text():
    name = '<script>"&'
    assert name in get_text(tactus.Model({"states": [name], "transitions": [[name, name]]}))


def test_jupyter_gets_no_picture_of_a_large_model():
    model = tactus.Model({"states": range(1000), "transitions": [(i, i) for i in range(1000)]})
    assert model._repr_svg_() is None
    with pytest.raises(tactus.InputError, match="exceeds"):
        model.to_svg()
