#!/usr/bin/env python3
"""Plays scenarios in Berth and, with the real kubectl, in Kubernetes, and compares what they print.

    scenarios.py [SCENARIO...]    the default is those that need nothing but kubectl

Generated names and hashes, UIDs, times and addresses are masked, and Berth's own "berth:" notes are left out.
A comment "# tie: A B" before a command says that its output may name either node.
"""

import difflib
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests" / "reference"))

from control_plane import ControlPlane, program, whole_cluster  # noqa: E402

BERTH = ROOT / "build/native/berth"
SCENARIOS = ROOT / "tests/scenarios"
DEFAULT_SCENARIOS = [*sorted(SCENARIOS.glob("conformance/*.txt")),
                     *(SCENARIOS / f"kubectl/{name}.txt" for name in ("edit", "get", "nodes", "rollout"))]
CLUSTERS_AT_ONCE = 3
QUIET_SECONDS = 1.0
CATCH_UP_SECONDS = 12

# Kubernetes draws generated names from these letters.
LETTER = "[bcdfghjklmnpqrstvwxz2456789]"
GENERATED = re.compile(rf"(?<=\w[-=])(?:{LETTER}{{8,10}}(?:-{LETTER}{{5}})?|{LETTER}{{5}})\b")
MASKS = [
    (re.compile(r"\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b"), "<uid>"),
    (re.compile(r"\b\d+\.\d+\.\d+\.\d+\b"), "<address>"),
    (re.compile(r"(?<=   )(\d+m\d+s|\d+s)(?=   |$)"), "<age>"),
    (GENERATED, "<generated>"),
]
READS = re.compile(r"kubectl (get|describe|events|rollout history) ")
ASSIGNMENT = re.compile(r"\w+=\S*$")


@dataclass
class Step:
    command: str
    tied: list[str]
    output: list[str] = field(default_factory=list)


def play_in_berth(scenario: Path) -> list[Step]:
    transcript = subprocess.run([BERTH, "run", scenario], check=True, stdout=subprocess.PIPE, text=True)
    steps: list[Step] = []
    tied: list[str] = []
    lines = iter(transcript.stdout.splitlines())
    for line in lines:
        if line.startswith("$ "):
            document = [*iter(lines.__next__, "EOF"), "EOF"] if re.search("<<'?EOF", line) else []
            steps.append(Step("\n".join([line[2:], *document]), tied))
            tied = []
        elif line.startswith("# tie: "):
            tied = line.split()[2:]
        elif steps and not line.startswith(("#", "berth: ")):
            steps[-1].output.append(line)
    return steps


def default_nodes() -> list[dict[str, Any]]:
    """The nodes that a scenario starts with, ready to be created elsewhere."""
    with tempfile.NamedTemporaryFile("w") as scenario:
        print("$ kubectl get nodes -o json", file=scenario, flush=True)
        nodes = json.loads("\n".join(play_in_berth(Path(scenario.name))[0].output))["items"]
    return [{**node, "metadata": {key: node["metadata"][key] for key in ("name", "labels")}} for node in nodes]


def masked(output: list[str], step: Step) -> list[str]:
    given = [line.rstrip() for line in output if line.strip()]
    lines = given
    for pattern, mask in MASKS + [(re.compile(re.escape(node)), "<tie>") for node in step.tied]:
        lines = [pattern.sub(mask, line) for line in lines]
    if lines == given:
        return lines
    # What is masked also sets the width of its column. Names and ties set the order of rows, but not of events.
    lines = [re.sub(" {2,}", "   ", line) for line in lines]
    has_names = step.tied or any(GENERATED.search(line) for line in given)
    return sorted(lines) if has_names and " events " not in step.command else lines


class Terminal:
    """Bash with the real kubectl. As in Berth, a command returns once the cluster has settled."""

    def __init__(self, plane: ControlPlane) -> None:
        self.plane = plane
        self.preamble = ["set -f", "exec 2>&1", 'k() { kubectl "$@"; }']
        self.environment = {"PATH": f"{Path(program('kubectl')).parent}:{os.environ['PATH']}", "LC_ALL": "C",
                            "KUBECONFIG": plane.kubeconfig, "HOME": str(plane.folder)}

    def run(self, command: str) -> list[str]:
        if ASSIGNMENT.match(command):
            self.preamble.append(command)
            return []
        done = subprocess.run(["bash", "-c", "\n".join([*self.preamble, command])], env=self.environment, cwd=self.plane.folder,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, timeout=180, check=False)
        if not READS.match(command):
            self.settle()
        return done.stdout.splitlines()

    def settle(self) -> None:
        """Waits for a pause in the writes, which a workload that is refused its pods may never make."""
        seen = None
        for _ in range(CATCH_UP_SECONDS):
            version = self.plane.call("GET", "/api/v1/namespaces?limit=1")["metadata"]["resourceVersion"]
            if version == seen:
                return
            seen = version
            time.sleep(QUIET_SECONDS)


def difference(terminal: Terminal, step: Step) -> list[str]:
    """A command that only reads is repeated for a while, since Kubernetes may still be catching up."""
    deadline = time.monotonic() + (CATCH_UP_SECONDS if READS.match(step.command) else 0)
    berth = masked(step.output, step)
    while (real := masked(terminal.run(step.command), step)) != berth and time.monotonic() < deadline:
        time.sleep(QUIET_SECONDS)
    return list(difflib.unified_diff(real, berth, "Kubernetes", "Berth", lineterm=""))


def conforms(scenario: Path) -> bool:
    steps = play_in_berth(scenario)
    with whole_cluster(default_nodes()) as plane:
        terminal = Terminal(plane)
        reports = ["\n".join([f"$ {step.command.splitlines()[0]}", *lines]) for step in steps if (lines := difference(terminal, step))]
    print("\n".join([f"{scenario.name}: {len(steps) - len(reports)} of {len(steps)} commands agree", *reports]), flush=True)
    return not reports


def main() -> int:
    scenarios = [Path(name) for name in sys.argv[1:]] or DEFAULT_SCENARIOS
    program("kubectl")  # Any installing is done once, before the clusters start.
    with ThreadPoolExecutor(CLUSTERS_AT_ONCE) as pool:
        return 0 if all(list(pool.map(conforms, scenarios))) else 1


if __name__ == "__main__":
    sys.exit(main())
