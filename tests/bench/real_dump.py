#!/usr/bin/env python3
"""Writes a cluster at rest, of any size, as `kubectl get -o json` prints it.

    real_dump.py NODES > FILE

Each node has 30 pods. Every object is a copy of one that real Kubernetes made, with a name, a uid, an address
and times of its own.
"""

import gzip
import json
import random
import sys
import textwrap
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

RECORDED = Path(__file__).resolve().parents[1] / "dumps/at-rest.json.gz"
PODS_ON_A_NODE = 30
REPLICAS = 6
ZONES = 3


class Models:
    """The recorded objects as text, without the managed fields that kubectl leaves out by default."""

    def __init__(self) -> None:
        self.items = json.loads(gzip.decompress(RECORDED.read_bytes()))["items"]
        self.chance = random.Random(0)

    def find(self, kind: str, start: str) -> dict[str, Any]:
        found = next(each for each in self.items if each["kind"] == kind and each["metadata"]["name"].startswith(start))
        found["metadata"].pop("managedFields", None)
        return found

    def uid(self) -> str:
        return str(uuid.UUID(int=self.chance.getrandbits(128)))


def printed(item: dict[str, Any]) -> str:
    return textwrap.indent(json.dumps(item, indent=4, sort_keys=True), " " * 8)


def nodes_of(models: Models, count: int) -> Iterator[str]:
    node = models.find("Node", "a")
    node["status"]["allocatable"] = node["status"]["capacity"] = {"cpu": "16", "memory": "64Gi", "pods": "110"}
    for number in range(count):
        node["metadata"].update(name=f"node-{number}", uid=models.uid())
        node["metadata"]["labels"].update({"kubernetes.io/hostname": f"node-{number}", "topology.kubernetes.io/zone": f"zone-{number % ZONES}"})
        yield printed(node)


def applications_of(models: Models, nodes: int) -> Iterator[str]:
    pod = models.find("Pod", "web-")
    replica_set = models.find("ReplicaSet", pod["metadata"]["ownerReferences"][0]["name"])
    owners = [models.find("Deployment", "web"), replica_set, models.find("PodDisruptionBudget", "web")]
    pod["metadata"].update(name=pod["metadata"]["generateName"] + "@name@", uid="@uid@", resourceVersion="@number@")
    pod["spec"]["nodeName"] = "node-@node@"
    pod["status"].update(hostIP="@host@", podIP="@address@", podIPs=[{"ip": "@address@"}])
    pod["status"]["containerStatuses"][0]["containerID"] = "containerd://@container@"
    minute = pod["status"]["startTime"][:-3]
    parts = "\0".join(map(printed, [*owners, pod])).replace(pod["status"]["startTime"], minute + "@second@Z")
    for app in range(nodes * PODS_ON_A_NODE // REPLICAS):
        own = parts.replace("web", f"app-{app}").replace("nginx", f"registry.example/app-{app}")
        for owner in owners:
            own = own.replace(owner["metadata"]["uid"], models.uid())
        *owner_texts, pod_text = own.split("\0")
        yield from (text.replace("@second@", "00") for text in owner_texts)
        for number in range(app * REPLICAS, (app + 1) * REPLICAS):
            node = number % nodes
            values = {"name": f"{number:05x}", "uid": models.uid(), "number": number + 1000, "node": node, "second": f"{number % 39:02}",
                      "host": f"10.0.{node >> 8}.{node & 255}", "address": f"10.{64 + (number >> 16)}.{number >> 8 & 255}.{number & 255}",
                      "container": f"{models.chance.getrandbits(256):064x}"}
            yield "".join(str(values[part]) if at % 2 else part for at, part in enumerate(pod_text.split("@")))


def write(nodes: int, out: TextIO) -> None:
    models = Models()
    out.write('{\n    "apiVersion": "v1",\n    "items": [\n' + printed(models.find("PriorityClass", "gold")))
    for items in (nodes_of(models, nodes), applications_of(models, nodes)):
        out.writelines(",\n" + item for item in items)
    out.write('\n    ],\n    "kind": "List"\n}\n')


if __name__ == "__main__":
    write(int(sys.argv[1]), sys.stdout)
