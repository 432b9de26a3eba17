"""A step that uses too much CPU time ends its process, and the job goes on in a new one."""

import time

from spectral_from_scratch.course.running.process import run_in_process


def wait_then_spin(job):
    if not job.fatal_steps:
        with job.step("waiting", 0.2):
            time.sleep(0.6)
        with job.step("spinning", 0.2):
            sum(range(10**12))  # one call into compiled code
    job.log("done")


def test_a_process_is_ended_by_its_cpu_time_and_a_new_one_carries_on(monkeypatch, request):
    monkeypatch.setenv("PYTHONPATH", str(request.path.parent))
    fatal, done = run_in_process(wait_then_spin, 0.2)
    assert fatal[:2] == ("fatal", "spinning") and "time limit" in fatal.detail
    assert done.kind == "done"
