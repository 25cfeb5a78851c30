# SPDX-License-Identifier: GPL-3.0-or-later
"""Wall time from a perf recording, against a plain count over its text.

The recording is of six workers whose lock a seventh thread takes for 80 ms, made with
`perf record -g --switch-events -e cpu-clock/freq=999/ -e sched:sched_switch`. Other programs'
names in it were changed.
"""

import collections
import gzip
import json
import re
import subprocess
import unittest

from programs import CLI, ROOT

TEXT = gzip.decompress((ROOT / "tests/data/perf/pool-switches.txt.gz").read_bytes()).decode()
HEADER = re.compile(r"^(\S+) +(\d+) (?:\[\d+\] )? *(\d+)\.(\d{6}): +(.*)((?:\n\t.*)*)", re.M)
STATES = ("running", "runnable", "blocked")


def count(text):
    """Nanoseconds by thread's name and state, and those blocked by function on the stack."""
    times, blocked_in = collections.Counter(), collections.Counter()
    now, frames, names = {}, {}, {}
    for name, tid, seconds, micros, rest, chain in HEADER.findall(text):
        time = int(seconds + micros) * 1000
        names[tid] = name
        if "cpu-clock" in rest:
            now.setdefault(tid, ("running", time))
        elif "sched_switch" in rest:
            frames[tid] = set(re.findall(r"\t *\w+ (\w+)", chain))
        elif "RECORD_SWITCH" in rest or "RECORD_EXIT" in rest:
            state, since = now.get(tid, (None, time))
            times[tid, state] += time - since
            if state == "blocked":
                blocked_in.update(dict.fromkeys(frames[tid], time - since))
            after = "runnable" if "preempt" in rest else "blocked" if "OUT" in rest else "running"
            now[tid] = after, time
    return {(names[tid], state): time for (tid, state), time in times.items() if state}, blocked_in


def ask(text, *words):
    done = subprocess.run([CLI, *words, "--json", "-"], input=text, capture_output=True,
                          encoding="utf-8", check=True)
    return json.loads(done.stdout), done.stderr


def total(text, *words):
    return ask(text, "top", "--metric", "wall", *words)[0]["total"]


def without(part):
    """The text without the records whose first line has this."""
    return re.sub(rf"^\S.*{part}.*\n(\t.*\n)*", "", TEXT, flags=re.M)


class WallTime(unittest.TestCase):
    times, blocked_in = count(TEXT)

    def expect(self, state):
        return sum(time for (_, own), time in self.times.items() if own == state)

    def test_each_thread_and_state(self):
        self.assertEqual(len(self.times), 8 * len(STATES))
        for (name, state), time in self.times.items():
            with self.subTest(name=name, state=state):
                self.assertEqual(total(TEXT, "--track", name, "--state", state), time)

    def test_blocked_has_the_stacks(self):
        answer, warnings = ask(TEXT, "top", "--state", "blocked")
        totals = {row["name"]: row["total"] for row in answer["functions"]}
        self.assertEqual(warnings, "")
        for function in "futex_wait", "do_nanosleep":
            self.assertEqual(totals[function], self.blocked_in[function])
        self.assertNotIn("__schedule", totals)

    def test_switch_records_alone(self):
        for state in STATES:
            self.assertEqual(total(without("sched_switch"), "--state", state), self.expect(state))

    def test_estimate_without_switch_records(self):
        text = without("PERF_RECORD")
        self.assertIn("estimated", ask(text, "summary")[1])
        # Nothing tells of the end of a wait that is followed by no sample of its thread.
        last = {found[2]: found.start() for found in HEADER.finditer(TEXT) if found[6]}
        seen, _ = count("\n".join(found[0] for found in HEADER.finditer(TEXT)
                                  if found.start() <= last.get(found[2], -1)))
        for state in "runnable", "blocked":
            expected = sum(time for (_, own), time in seen.items() if own == state)
            ratio = total(text, "--state", state) / expected
            self.assertAlmostEqual(ratio, 1, delta=0.05)
        # On this busy virtual machine, the timer missed a third of the running time.
        self.assertGreater(total(text, "--state", "running"), ask(text, "top")[0]["total"])
        self.assertLess(total(text, "--state", "running"), self.expect("running"))

    def test_other_metrics_stay(self):
        plain, _ = ask(without("PERF_RECORD"), "top")
        self.assertEqual(plain["metric"], "cpu-clock/freq=999/")
        self.assertEqual(ask(TEXT, "top")[0], plain)

    def test_summary_opens_on_all_the_wall_time(self):
        answer, _ = ask(TEXT, "summary")
        self.assertEqual((answer["metric"], answer["idle_tracks"]), ("wall", []))
        self.assertEqual(answer["states"], {state: self.expect(state) for state in STATES})
        self.assertEqual(answer["total"], sum(self.times.values()))

    def test_summary_says_what_threads_were_blocked_in(self):
        for words in [], ["--state", "blocked"]:
            rows = ask(TEXT, "summary", *words)[0]["blocked_in"]
            names = [row["name"].split("@")[0] for row in rows]
            self.assertEqual(names[0], "clock_nanosleep")
            self.assertTrue(any("lll_lock_wait" in name for name in names), names)
            self.assertEqual(rows[0]["blocked"], self.blocked_in["clock_nanosleep"])
            self.assertAlmostEqual(sum(row["blocked"] for row in rows) / self.expect("blocked"), 1,
                                   delta=0.01)
        self.assertEqual(ask(TEXT, "summary", "--state", "running")[0]["blocked_in"], [])


if __name__ == "__main__":
    unittest.main()
