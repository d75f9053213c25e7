"""Calls the Python package repeatedly with the request and the input files in a JSON file.

Prints the median duration of a call in seconds, and its verdict.
"""

import json
import statistics
import sys
import time
from pathlib import Path

import tactus

MEASUREMENT_SECONDS = 0.3

request, files = json.loads(Path(sys.argv[1]).read_text())
function = getattr(tactus, request.pop("job").replace("recording", "check_recording"))
request |= {member: Path(name) for member, name in files.items()}
durations: list[float] = []
end = time.perf_counter() + MEASUREMENT_SECONDS
while time.perf_counter() < end:
    start = time.perf_counter()
    verdict = function(**request).verdict
    durations.append(time.perf_counter() - start)
print(statistics.median(durations), json.dumps({"verdict": verdict}))
