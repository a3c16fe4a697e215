#!/usr/bin/env python3
"""Records what the real `kubectl describe` prints for objects.yaml, in recorded.json, which a unit test replays.

It needs kubectl with a throwaway Kubernetes 1.34 that has one working node, called `a`. It creates objects there.
"""

import json
import os
import subprocess
import time
from datetime import datetime, timezone
from pathlib import Path

HERE = Path(__file__).parent
DESCRIBED = "po,no,deploy,rs,rc,sts,ds,job,cj,pdb,pc,ns,svc,pvc,pv,sc,limits,runtimeclass"
LONG_AGO = "2026-01-02T03:04:05Z"
CRASH = {"exitCode": 1, "reason": "Error", "message": "no config", "startedAt": LONG_AGO, "finishedAt": LONG_AGO}
CRASHING = {
    "name": "main",
    "image": "nginx",
    "imageID": "sha256:1",
    "containerID": "containerd://1",
    "ready": False,
    "restartCount": 3,
    "state": {"waiting": {"reason": "CrashLoopBackOff"}},
    "lastState": {"terminated": CRASH},
}


def kubectl(*words):
    run = subprocess.run(["kubectl", *words], check=True, stdout=subprocess.PIPE, text=True, env={**os.environ, "TZ": "UTC"})
    return run.stdout


def listed(kinds):
    return json.loads(kubectl("get", kinds, "-A", "-o", "json"))["items"]


def describe(obj):
    """Ages keep growing. Where two runs print the same, that also holds for the moment between them."""
    where = {"kind": obj["kind"], "namespace": obj["metadata"].get("namespace", ""), "name": obj["metadata"]["name"]}
    run = lambda: kubectl("describe", where["kind"], where["name"], "-n", where["namespace"])
    while True:
        text = run()
        now = datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        if run() == text:
            return {**where, "now": now, "lines": text.splitlines()}


def main():
    kubectl("apply", "-f", HERE / "objects.yaml")
    status = {"phase": "Running", "reason": "Because", "message": "Some words.", "containerStatuses": [CRASHING]}
    status |= {"podIP": "10.1.0.2", "podIPs": [{"ip": "10.1.0.2"}], "hostIP": "192.0.2.1", "startTime": LONG_AGO}
    kubectl("patch", "pod", "crashing", "--subresource=status", "--type=merge", "-p", json.dumps({"status": status}))
    kubectl("delete", "pod", "leaving", "--wait=false")
    # By then the silent node has been noticed, and retries have slowed down.
    time.sleep(86)
    objects = listed(DESCRIBED)
    others = listed("events,leases")
    described = [describe(obj) for obj in objects]
    rows = lambda items: ",\n".join(json.dumps(item) for item in items)
    text = f'{{"objects": [\n{rows(objects + others)}\n], "described": [\n{rows(described)}\n]}}\n'
    (HERE / "recorded.json").write_text(text)


if __name__ == "__main__":
    main()
