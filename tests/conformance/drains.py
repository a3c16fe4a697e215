#!/usr/bin/env python3
"""Asks `berth what-if drain` about generated clusters, then drains them with the real kubectl, and compares.

    drains.py [COUNT [FIRST]]    the default is 36 clusters, from seed 0

Compared are the verdict and the number of pods that the drain leaves Pending. Each cluster has a control plane
of its own, and Berth sees only its dump.
"""

import json
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests" / "reference"))

from control_plane import ControlPlane, make_node, program, whole_cluster  # noqa: E402
from stories import HOST, REQUIRED, ZONE, Kubectl, budget, near, workload  # noqa: E402

Json = dict[str, Any]

BERTH = ROOT / "build/native/berth"
KINDS = "ns,pc,nodes,pdb,deploy,rs,sts,ds,controllerrevisions,pods"
CLUSTERS_AT_ONCE = 2
QUIET_SECONDS = 3
# kubectl asks again every 5 s, and a budget may let out only one pod each time.
DRAIN_SECONDS = 35


def generate_nodes(chance: random.Random) -> list[Json]:
    nodes = [make_node(f"n{number}", {ZONE: "ab"[number % 2], "disk": chance.choice(["ssd", "hdd"])}, cpu=chance.choice("234"))
             for number in range(chance.randint(3, 5))]
    if chance.random() < 0.3:
        nodes[-1]["spec"] = {"taints": [{"key": "dedicated", "value": "batch", "effect": "NoSchedule"}]}
    return nodes


def generate_application(chance: random.Random, name: str) -> list[Json]:
    spread = {"maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule", **near(name, chance.choice([ZONE, HOST]))}
    rule = chance.choice([{}, {}, {"affinity": {"podAntiAffinity": {REQUIRED: [near(name, HOST)]}}}, {"nodeSelector": {"disk": "ssd"}},
                          {"topologySpreadConstraints": [spread]}, {"tolerations": [{"key": "dedicated", "operator": "Exists"}]}])
    # Pods are of one size, so that how many fit does not hang on the order in which they come.
    made = workload(name, chance.randint(1, 4), chance.choice(["Deployment", "Deployment", "StatefulSet"]), cpu="600m", **rule)
    terms = chance.choice([None, None, None, {"maxUnavailable": 1}, {"maxUnavailable": 1}, {"minAvailable": 1},
                           {"minAvailable": "50%"}, {"maxUnavailable": "30%"}, {"minAvailable": 3}])
    return [made, budget(name, name, **terms)] if terms else [made]


def pods_at_rest(plane: ControlPlane) -> list[Json]:
    seen = None
    while (pods := plane.call("GET", "/api/v1/pods")["items"]) != seen or not pods:
        seen = pods
        time.sleep(QUIET_SECONDS)
    return pods


def waiting(pods: list[Json]) -> int:
    return sum("nodeName" not in pod["spec"] for pod in pods)


def agrees(seed: int) -> bool:
    chance = random.Random(seed)
    with whole_cluster(generate_nodes(chance)) as plane:
        kubectl = Kubectl(plane.kubeconfig, plane.folder)
        kubectl.apply(workload("agent", None, "DaemonSet", tolerations=[{"operator": "Exists"}]))
        pods_at_rest(plane)
        kubectl.apply(*(each for name in "abcd"[:chance.randint(2, 4)] for each in generate_application(chance, f"app-{name}")))
        before = pods_at_rest(plane)
        node = chance.choice(sorted(pod["spec"]["nodeName"] for pod in before if "nodeName" in pod["spec"]))
        asked = subprocess.run([BERTH, "what-if", "-f", "-", "drain", node, "-o", "json"], input=kubectl(f"get {KINDS} -A -o json"),
                               stdout=subprocess.PIPE, text=True, check=False)
        answer = json.loads(asked.stdout)
        drained = subprocess.run([*kubectl.command, "drain", node, "--ignore-daemonsets", f"--timeout={DRAIN_SECONDS}s"],
                                 capture_output=True, check=False)
        after = pods_at_rest(plane)
    running_less = len(after) - waiting(after) < len(before) - waiting(before)
    real = ("hangs" if drained.returncode else "short" if running_less else "safe", waiting(after))
    berth = (answer["verdict"], len(answer["pending"]) + len(answer["alreadyPending"]))
    # Berth answers with the worst case, and says where a luckier tie gives a better one.
    is_luck = real[0] != berth[0] and real[0] in answer["verdictsBySeed"]
    label = "ok  " if real == berth else "tie " if is_luck else "FAIL"
    print(f"{label} cluster {seed}: Kubernetes {real[0]} with {real[1]} Pending, Berth {berth[0]} with {berth[1]}", flush=True)
    return real == berth or is_luck


def main(count: int = 36, first: int = 0) -> int:
    program("kubectl")  # Any installing is done once, before the clusters start.
    with ThreadPoolExecutor(CLUSTERS_AT_ONCE) as pool:
        return 0 if all(list(pool.map(agrees, range(first, first + count)))) else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
