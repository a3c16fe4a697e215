#!/usr/bin/env python3
"""Shows memory, process and stall pressure with real load, each held inside a cgroup of its own. Needs root."""

import sys

from agent_lab import Cgroup, Node, Process, berth_server, need_root, scratch, see, start_agent

HOLD_MEMORY = "import time; held = b'x' * (100 << 20); time.sleep(600)"
HOLD_THREADS = "import threading, time\nfor _ in range(45): threading.Thread(target=time.sleep, args=[600]).start()"
# The file is larger than the cgroup, so each pass has to read again what the last one pushed out.
THRASH = """
import sys
with open(sys.argv[1], "wb+", buffering=0) as file:
    for _ in range(256): file.write(b"x" * (1 << 20))
    while True:
        file.seek(0)
        while file.read(1 << 20): pass
"""
# Two tasks on one processor, so that one always waits.
CROWD = """
import os, threading, hashlib
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
def spin():
    while True: hashlib.sha256(bytes(1 << 20))
threading.Thread(target=spin).start()
spin()
"""

CASES = [
    ("memory.available<40Mi", HOLD_MEMORY, "MemoryPressure", "node.kubernetes.io/memory-pressure"),
    ("pid.available<20%", HOLD_THREADS, "PIDPressure", "node.kubernetes.io/pid-pressure"),
    ("memory.stall>1%", THRASH, "MemoryPressure", "node.kubernetes.io/memory-pressure"),
    ("io.stall>1%", THRASH, "IOPressure", "berth/io-pressure"),
    ("cpu.stall>10%", CROWD, "CPUPressure", "berth/cpu-pressure"),
]


def main():
    need_root()
    with scratch() as folder, berth_server(folder) as (_, api):
        for number, (threshold, load, condition, taint) in enumerate(CASES):
            node = Node(api, f"h{number}")
            with Cgroup() as group, start_agent(api, folder, node.name, "--cgroup", group.path, "--eviction-hard", threshold):
                see(f"{node.name} is Ready", lambda: node.holds("Ready") and not node.taints())
                with Process(*group.prefix, sys.executable, "-c", load, folder / "pages"):
                    see(f"{threshold} gives {condition} and {taint}", lambda: node.holds(condition) and node.taints() == {f"{taint}:NoSchedule"})
                see("they clear when the load ends", lambda: not node.holds(condition) and not node.taints())


if __name__ == "__main__":
    main()
