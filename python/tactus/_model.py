"""Models for `check`."""
import json
import os
import pathlib
from collections.abc import Mapping
from typing import Any

from . import _core
from ._input import Source, encode_json
from ._picture import Graph

ModelSource = Source | Mapping[str, Any]


def encode_model(source: ModelSource) -> Source:
    return encode_json(source) if isinstance(source, Mapping) else source


class Model(Graph):
    """A model that is read once, for many calls of `check`.

    `source` is a dictionary with the keys of a JSON model, or JSON, ISPL, SMV or AIGER. With
    `stutter`, a state that has no successor repeats. If reading exceeds `timeout` or `memory`, it
    raises `RuntimeError`.
    """

    __module__ = "tactus"

    def __init__(self, source: ModelSource, *, stutter: bool = False, timeout: float | None = None,
                 memory: int | None = None) -> None:
        encoded = encode_model(source)
        self._stutter = stutter
        self._handle = _core.read_model({"model": encoded, "stutter": stutter, "timeout": timeout,
                                         "memory": memory})
        # For `pickle`, by when the file may have changed.
        self._symbolic_text = None
        if self._handle.is_symbolic():
            self._symbolic_text = (pathlib.Path(encoded).read_bytes()
                                   if isinstance(encoded, os.PathLike) else encoded)

    def to_dict(self) -> dict[str, Any]:
        """The JSON model. A symbolic model has none, and raises `TypeError`."""
        if self._handle.is_symbolic():
            raise TypeError("an ISPL, SMV or AIGER model has no form as a dictionary")
        members: dict[str, Any] = json.loads(self._handle.format_json())
        return members

    def _render_picture(self, picture_format: _core.PictureFormat) -> str | None:
        job = _core.Job("check", {"model": self._handle, "model_only": True})
        return job.render_picture("", picture_format)

    def __getstate__(self) -> tuple[Source, bool]:
        return self._symbolic_text or self._handle.format_json(), self._stutter

    def __setstate__(self, state: tuple[Source, bool]) -> None:
        Model.__init__(self, state[0], stutter=state[1])
