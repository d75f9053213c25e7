"""Python's values as the inputs of jobs."""
import datetime
import json
import math
import os
from collections.abc import Iterable, Mapping
from typing import Any

# The text itself, or the path of its file.
Source = str | bytes | os.PathLike[str]


def convert_numpy_value(value: Any) -> Any:
    """`tolist` would give a time in nanoseconds as an int, and a float32 with further digits."""
    kind = value.dtype.kind if getattr(value, "shape", None) == () else None
    if kind in ("f", "m", "M") and value != value:  # NaN and NaT
        return None
    if kind == "f":
        return float(str(value))
    if kind == "m":
        return float(value / value.dtype.type(1, "s"))
    return str(value) if kind == "M" else value.tolist()


def convert_to_builtin(value: Any) -> Any:
    """For a value that `json` does not know."""
    if type(value).__name__ in ("NAType", "NaTType"):  # pandas' missing values
        return None
    if hasattr(value, "tolist"):  # NumPy's arrays and scalars
        return convert_numpy_value(value)
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, datetime.timedelta):
        return value.total_seconds()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError(f"a {type(value).__name__} cannot be part of a model or of a step")


encode_json = json.JSONEncoder(default=convert_to_builtin).encode


def convert_value(value: Any) -> Any:
    """A value of a step. NaN is a missing value, as in pandas."""
    if isinstance(value, float):
        return None if math.isnan(value) else value
    if value is None or isinstance(value, int | str):
        return value
    return convert_row(value) if isinstance(value, Mapping) else convert_to_builtin(value)


def convert_row(row: Any) -> dict[str, Any]:
    if not hasattr(row, "items"):
        raise TypeError(f"a step of a trace must be a dictionary, not {type(row).__name__}")
    return {name: convert_value(value) for name, value in row.items()}


def encode_row(row: Any) -> str:
    """Most rows need no conversion, which is as slow as the encoding."""
    if isinstance(row, dict) and "NaN" not in (line := encode_json(row)):
        return line
    return encode_json(convert_row(row))


def list_frame_rows(frame: Any) -> Any:
    """An index that has a name is a column, and an unnamed one of times is `time`."""
    if frame.index.names == [None] and frame.index.dtype.kind in "mM" and "time" not in frame:
        frame = frame.rename_axis("time")
    frame = frame.reset_index([name for name in frame.index.names if name and name not in frame])
    narrow = frame.select_dtypes(["float16", "float32"]).columns
    frame = frame.astype(dict.fromkeys(narrow, str)).astype(dict.fromkeys(narrow, float))
    return frame.to_dict("records")


def encode_trace(rows: Any) -> str:
    """As JSON Lines."""
    records = list_frame_rows(rows) if hasattr(rows, "iterrows") else rows
    return "".join(encode_row(row) + "\n" for row in records)
