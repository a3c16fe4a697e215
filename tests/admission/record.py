#!/usr/bin/env python3
"""Records what a real API server answers to cases.yaml, in recorded.jsonl, which the unit tests replay.

It needs PyYAML, and kubectl with a throwaway Kubernetes 1.34 whose admission plugins ServiceAccount and
TaintNodesByCondition are off. It creates and deletes objects there.
"""

import json
import subprocess
import time
import urllib.error
import urllib.request
from pathlib import Path

import yaml

HERE = Path(__file__).parent
CLUSTER_WIDE = {"CSINode", "Namespace", "Node", "PersistentVolume", "PriorityClass", "RuntimeClass", "StorageClass"}


def merged(base, patch):
    """A JSON merge patch."""
    if not isinstance(patch, dict):
        return patch
    base = base if isinstance(base, dict) else {}
    both = {**base, **{key: merged(base.get(key), value) for key, value in patch.items()}}
    return {key: value for key, value in both.items() if value is not None}


def expand(case, bases):
    """The object that a case stands for."""
    if "container" in case:
        container = merged(bases["Pod"]["spec"]["containers"][0], case["container"])
        case = {"pod": {"containers": [container]}}
    if "pod" in case:
        case = {"Pod": {"spec": case["pod"]}}
    kind = next(key for key in case if key in bases)
    metadata = {"name": "a"} if kind in CLUSTER_WIDE else {"name": "a", "namespace": "default"}
    return merged(merged({"kind": kind, "metadata": metadata}, bases[kind]), case[kind])


class Server:
    def __init__(self, address):
        self.address = address

    def call(self, method, obj, body, query=""):
        kind, version, metadata = obj["kind"], obj["apiVersion"], obj["metadata"]
        path = ("/apis/" if "/" in version else "/api/") + version
        path += "" if kind in CLUSTER_WIDE else "/namespaces/default"
        path += "/" + kind.lower() + ("es" if kind.endswith("s") else "s")
        path += "" if method == "POST" else "/" + metadata["name"]
        headers = {"Content-Type": "application/json"}
        request = urllib.request.Request(self.address + path + query, json.dumps(body).encode(), headers, method=method)
        try:
            answer = json.load(urllib.request.urlopen(request))
        except urllib.error.HTTPError as error:
            answer = json.load(error)
        answer["metadata"].pop("managedFields", None)
        return answer

    def delete(self, obj):
        left = self.call("DELETE", obj, {"gracePeriodSeconds": 0, "propagationPolicy": "Background"})
        if left["metadata"].get("finalizers"):
            self.call("PUT", obj, merged(left, {"metadata": {"finalizers": None}}))


def outcome(answer):
    if answer["kind"] != "Status":
        return {"answer": answer}
    if answer["reason"] == "Invalid":
        return {"invalid": [f"{each['field']}: {each['message']}" for each in answer["details"]["causes"]]}
    assert answer["reason"] == "Forbidden", answer
    return {"forbidden": answer["message"].split(" is forbidden: ", 1)[1]}


def record(server, case, bases):
    obj = expand(case, bases)
    if "update" not in case:
        return {"object": obj, **outcome(server.call("POST", obj, obj, "?dryRun=All"))}
    old = server.call("POST", obj, obj)
    new = merged(old, case["update"])
    answer = server.call("PUT", new, new, "?dryRun=All")
    server.delete(old)
    return {"old": old, "object": new, **outcome(answer)}


def record_group(server, group, bases):
    given = [server.call("POST", obj, obj) for obj in (expand(each, bases) for each in group.get("given", []))]
    time.sleep(0.5)  # Admission reads from caches.
    lines = [{"given": given}, *(record(server, case, bases) for case in group["cases"])]
    for obj in given:
        server.delete(obj)
    return lines


def main():
    bases, *groups = yaml.safe_load_all((HERE / "cases.yaml").read_text())
    with subprocess.Popen(["kubectl", "proxy", "--port=0"], stdout=subprocess.PIPE, text=True) as proxy:
        try:
            server = Server("http://" + proxy.stdout.readline().split()[-1])
            lines = [line for group in groups for line in record_group(server, group, bases)]
        finally:
            proxy.terminate()
    (HERE / "recorded.jsonl").write_text("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines))


if __name__ == "__main__":
    main()
