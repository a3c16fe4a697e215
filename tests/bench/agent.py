#!/usr/bin/env python3
"""Measures `berth agent`: how soon a crossed threshold is a taint, and what it costs when idle. Needs root.

The clock starts just before the write or the allocation that crosses the threshold, and stops when a watch
of `berth serve` has brought the taint.
"""

import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "host"))
from agent_lab import Cgroup, Node, berth_server, need_root, scratch, small_disk, start_agent, taints_of, wait_for, watch  # noqa: E402

TRIES = 20
# It holds 70 MiB throughout, and 16 more for every other line that it reads.
HOLD_MEMORY = """
import mmap, sys
take = lambda mebibytes: mmap.mmap(-1, mebibytes << 20, mmap.MAP_PRIVATE | mmap.MAP_POPULATE)
held, more = take(70), None
print(flush=True)
for line in sys.stdin: more = None if more else take(16)
"""


def measure(what, node, press, relieve):
    wait_for("Ready node", lambda: node.holds("Ready") and not node.taints())
    versions = watch(node.api, "/api/v1/nodes")

    def wait_until(is_tainted):
        next(each for each in versions if each["metadata"]["name"] == node.name and bool(taints_of(each)) == is_tainted)

    delays = []
    for _ in range(TRIES):
        # So that the tries fall anywhere between two polls.
        time.sleep(random.uniform(0.2, 0.6))
        began = time.monotonic()
        press()
        wait_until(True)
        delays.append((time.monotonic() - began) * 1000)
        relieve()
        wait_until(False)
    print(f"agent: {what} threshold to taint, worst of {TRIES}: {max(delays):.0f} ms, median {statistics.median(delays):.0f} ms (goal: 250 ms)", flush=True)


def main():
    need_root()
    with scratch() as folder, berth_server(folder) as (_, api), small_disk() as disk:
        (disk / "most").write_bytes(bytes(13 << 20))
        with start_agent(api, folder, "disk", "--root-dir", disk):
            measure("disk", Node(api, "disk"), lambda: (disk / "rest").write_bytes(bytes(2 << 20)), (disk / "rest").unlink)

        with Cgroup() as group, subprocess.Popen([*group.prefix, sys.executable, "-c", HOLD_MEMORY], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as load:
            load.stdout.readline()
            with start_agent(api, folder, "memory", "--cgroup", group.path, "--eviction-hard", "memory.available<46Mi"):
                measure("memory", Node(api, "memory"), *[lambda: load.stdin.write(b"\n")] * 2)

        (disk / "most").unlink()
        with start_agent(api, folder, "idle", "--root-dir", disk) as agent:
            wait_for("Lease", Node(api, "idle").renewed)
            time.sleep(2)
            before = agent.cpu_seconds()
            time.sleep(60)
            print(f"agent: idle CPU: {agent.cpu_seconds() - before:.3f} s a minute (goal: 0.1 s)")
            print(f"agent: idle memory: {agent.resident_megabytes():.1f} MB resident (goal: 15 MB)")


if __name__ == "__main__":
    main()
