#!/usr/bin/env python3
"""Usage: soak.py [MINUTES]. Keeps a server and three agents under churn, and compares the middle with the end.

Pods come and go, pressure is reloaded on and off, Nodes are deleted and rejoin, and watches are abandoned.
The first half is for filling the server's bounded logs of changes and events.
"""

import contextlib
import itertools
import json
import signal
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "host"))
from agent_lab import Node, berth_server, scratch, start_agent, wait_for, watch  # noqa: E402

DEPLOYMENTS = "/apis/apps/v1/namespaces/default/deployments"
NAMES = ["h1", "h2", "h3"]


def configure(file, is_pressed):
    thresholds = {"nodefs.available": "1Ei" if is_pressed else "1", "memory.stall": "99%"}
    file.write_text(json.dumps({"apiVersion": "berth/v1", "kind": "AgentConfiguration", "rejoin": "auto", "evictionHard": thresholds}))
    return file


def churn(api, folder, agents, number):
    """One round, which leaves the cluster as it found it."""
    node = Node(api, NAMES[number % len(NAMES)])
    labels = {"app": f"web-{number}"}
    api.create({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, "spec": {
        "replicas": 30, "selector": {"matchLabels": labels},
        "template": {"metadata": {"labels": labels}, "spec": {"containers": [{"name": "main", "image": "nginx"}]}}}})
    next(watch(api, "/api/v1/pods"))
    wait_for("running pods", lambda: api.call("GET", f"{DEPLOYMENTS}/web")["status"].get("readyReplicas") == 30, step=0.3)
    for is_pressed in (True, False):
        configure(folder / f"{node.name}.json", is_pressed)
        agents[node.name].child.send_signal(signal.SIGHUP)
        wait_for("change of taints", lambda: bool(node.taints()) == is_pressed)
    api.delete(f"{DEPLOYMENTS}/web")
    wait_for("end of the pods", lambda: not api.call("GET", "/api/v1/pods")["items"], step=0.3)
    api.delete(node.path)
    wait_for("return of the node", lambda: node.holds("Ready"), step=0.3)


def main(minutes):
    with scratch() as folder, berth_server(folder) as (server, api), contextlib.ExitStack() as stack:
        agents = {name: stack.enter_context(start_agent(api, folder, name, "--config", configure(folder / f"{name}.json", False))) for name in NAMES}
        processes = {"server": server, **{f"agent {name}": agent for name, agent in agents.items()}}
        rounds, looks = itertools.count(), []
        for _ in range(2):
            end = time.monotonic() + minutes * 30
            while time.monotonic() < end:
                churn(api, folder, agents, next(rounds))
            time.sleep(1)
            looks.append({name: (each.resident_megabytes(), each.descriptors()) for name, each in processes.items()})
        print(f"soak: {next(rounds)} rounds of 30 pods in {minutes:g} minutes")
        for name in processes:
            (memory, descriptors), (last_memory, last_descriptors) = (look[name] for look in looks)
            print(f"soak: {name}, middle to end: {memory:.1f} to {last_memory:.1f} MB, {descriptors} to {last_descriptors} descriptors (goal: flat)")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 10)
