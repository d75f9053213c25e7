import concurrent.futures
import os
import signal
import subprocess
import sys
import textwrap
import threading
import time

import pytest

import tactus


def get_cpu_seconds(thread):
    return time.clock_gettime(time.pthread_getcpuclockid(thread.ident))


def interrupt_when_busy(thread):
    """Python can run this during a call only if the call has released the GIL."""
    start = get_cpu_seconds(thread)
    while get_cpu_seconds(thread) < start + 0.2:
        time.sleep(0.01)
    os.kill(os.getpid(), signal.SIGINT)


@pytest.fixture(autouse=True)
def default_interrupt_handler():
    # A shell ignores SIGINT in a background job.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


def test_an_interrupt_stops_a_call_and_not_the_next(intractable_formula):
    threading.Thread(target=interrupt_when_busy, args=[threading.current_thread()]).start()
    with pytest.raises(KeyboardInterrupt):
        tactus.sat(intractable_formula)
    assert tactus.sat("p")


def test_an_interrupt_stops_the_calls_of_other_threads(intractable_formula):
    with concurrent.futures.ThreadPoolExecutor(1) as executor:
        worker = executor.submit(threading.current_thread).result()
        future = executor.submit(tactus.sat, intractable_formula)
        with pytest.raises(KeyboardInterrupt):
            interrupt_when_busy(worker)
            future.result()
    assert future.result().reason == "cancelled"


def test_threads_may_share_a_model(examples):
    model = tactus.Model(examples / "mutex.json")
    formulas = ["AG ~(crit1 & crit2)", "AG(wait1 -> AF crit1)"] * 20
    with concurrent.futures.ThreadPoolExecutor(4) as executor:
        results = executor.map(lambda formula: bool(tactus.check(model, formula)), formulas)
    assert list(results) == [True, False] * 20


def test_the_interpreter_exits_while_a_daemon_thread_makes_calls():
    program = textwrap.dedent("""
        import threading, tactus
        has_called = threading.Event()
        def call_forever():
            while tactus.sat("G p & F q"):
                has_called.set()
        threading.Thread(target=call_forever, daemon=True).start()
        has_called.wait()""")
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
