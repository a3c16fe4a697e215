#!/usr/bin/env python3
"""Checks live reads against real Kubernetes: as a user who may not list budgets, and with an operator's pods.

    forbidden.py [BERTH]
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests" / "reference"))

from control_plane import ControlPlane, wait_for, whole_cluster  # noqa: E402
from stories import NODES, Kubectl, budget, pod, workload  # noqa: E402

BERTH = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "build/native/berth")
Check = tuple[str, bool, str]


def berth(*words: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([BERTH, *map(str, words)], capture_output=True, text=True, check=False)


def without_budgets(plane: ControlPlane, kubectl: Kubectl, node: str) -> Iterator[Check]:
    groups = ["", *(group["name"] for group in plane.call("GET", "/apis")["groups"] if group["name"] != "policy")]
    kubectl.apply({"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRole", "metadata": {"name": "most"},
                   "rules": [{"apiGroups": groups, "resources": ["*"], "verbs": ["list"]}]})
    kubectl("create clusterrolebinding most --clusterrole=most --user=system:node:reader")
    reader = ["--kubeconfig", plane.write_kubeconfig("reader", plane.node_tokens["reader"])]

    whole = berth("what-if", "--kubeconfig", plane.kubeconfig, "drain", node)
    yield "the administrator sees the drain hang", whole.returncode == 3, whole.stdout
    live = berth("what-if", *reader, "drain", node)
    names_it = "can-i list poddisruptionbudgets.policy" in live.stdout
    yield "without budgets it exits with 4, and names the permission", live.returncode == 4 and names_it, live.stdout
    snapshot = plane.folder / "snapshot.json"
    snapshot.write_text(berth("snapshot", *reader).stdout)
    stored = berth("what-if", "-f", snapshot, "drain", node)
    but_for_the_context = live.stdout.replace("For the context reader, on ", "For ")
    is_same = (stored.returncode, stored.stdout) == (4, but_for_the_context)
    yield "that user's snapshot gives the same answer", is_same, stored.stdout


def complete_dump(plane: ControlPlane, kubectl: Kubectl, node: str) -> Iterator[Check]:
    line = re.search(r"^kubectl (get ns,.*)$", (ROOT / "docs/cluster.md").read_text(), re.MULTILINE)
    dump = plane.folder / "dump.json"
    dump.write_text(kubectl(line.group(1)))
    answer = berth("what-if", "-f", dump, "drain", node)
    yield "the manual's dump shows the drain hang", answer.returncode == 3, answer.stdout + answer.stderr


def custom_owners(plane: ControlPlane, kubectl: Kubectl, node: str) -> Iterator[Check]:
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    kubectl.apply({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": "databases.example.com"},
        "spec": {"group": "example.com", "scope": "Namespaced", "names": {"plural": "databases", "kind": "Database"},
                 "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}]}})
    kubectl("wait --for=condition=Established crd/databases.example.com")
    kind = {"apiVersion": "example.com/v1", "kind": "Database"}
    owner = plane.create({**kind, "metadata": {"name": "pg"}})
    member = pod("pg-0", nodeName=node)
    member["metadata"]["ownerReferences"] = [{**kind, "name": "pg", "uid": owner["metadata"]["uid"], "controller": True}]
    kubectl.apply(member)
    snapshot = berth("snapshot", "--kubeconfig", plane.kubeconfig)
    kinds = {item["kind"] for item in json.loads(snapshot.stdout)["items"]}
    yield "a pod's custom owner is found through discovery", "Database" in kinds, str(kinds)


def main() -> int:
    failures = 0
    with whole_cluster(NODES, node_identities=["reader"]) as plane:
        kubectl = Kubectl(plane.kubeconfig, plane.folder)
        kubectl.apply(workload("web", 1), budget("web", "web", minAvailable=1))
        wait_for("a running pod", lambda: "Running" in kubectl("get pods"), 120, 0.5)
        kubectl("rollout status deployment/web")
        node = kubectl("get pods -o jsonpath={.items[0].spec.nodeName}").strip()
        for step in (without_budgets, complete_dump, custom_owners):
            for what, holds, detail in step(plane, kubectl, node):
                print("ok  " if holds else "FAIL", what, "" if holds else detail, flush=True)
                failures += not holds
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
