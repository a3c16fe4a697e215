#!/usr/bin/env python3
"""Times whole runs of `berth` on a cluster shaped like a production one, beside `jq empty` on the same file.

    production.py [NODES]    the default is 1000; a cluster a tenth of that size shows how the time grows
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from scale import ROOT, run, show

# The words, and the most units that they may take.
QUESTIONS = [
    ("what-if drain node-0", 1),
    ("what-if fail -l topology.kubernetes.io/zone=zone-a", 3),
    ("what-if upgrade -l pool=general", 5),
    ("what-if survive", 8),
    ("autoscale", None),
    ("check", None),
]


def write_cluster(file: Path, nodes: int) -> Path:
    with file.open("w") as out:
        subprocess.run([sys.executable, ROOT / "tests/reference/large_cluster.py", str(nodes), "11"], stdout=out, check=True)
    return file


def seconds_of_jq(file: Path) -> float:
    began = time.monotonic()
    subprocess.run(["jq", "empty", file], check=True)
    return time.monotonic() - began


def main(folder: Path, nodes: int) -> None:
    small = write_cluster(folder / "small.json", nodes // 10)
    large = write_cluster(folder / "large.json", nodes)
    unit = min(seconds_of_jq(large) for _ in range(2))
    show(f"{nodes:,} nodes, {large.stat().st_size / 1e6:.0f} MB: jq empty, which is one unit", f"{unit:.1f} s")
    for words, most_units in QUESTIONS:
        tenth = run(*words.split(), "-f", small)
        whole = run(*words.split(), "-f", large)
        figures = (f"{whole.seconds / unit:.1f} units, {whole.seconds:.1f} s, grows x{whole.seconds / tenth.seconds:.0f}, "
                   f"{whole.megabytes:.0f} MB, {len(whole.output.splitlines())} lines")
        show(words, figures, f"{most_units} units, x15, less than the file" if most_units else "")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
