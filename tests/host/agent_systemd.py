#!/usr/bin/env python3
"""Installs the .deb under a real systemd, and runs both services. Needs root, and `make package`."""

import json
import re
from urllib.request import urlopen

from agent_box import DISK_PRESSURE, Box, live_through_pressure_and_deletion
from agent_lab import BerthApi, Node, need_root, see
from control_plane import free_port, make_node


def fails(box, *words):
    try:
        box.run(*words)
    except RuntimeError:
        return True
    return False


def check_program(box):
    see("berth agent --once reads the host", lambda: "Taints of" in box.run("berth", "agent", "--once", "--root-dir", "/srv/disk"))
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"}, "spec": {"containers": [{"name": "main", "image": "nginx"}]}}
    files = json.dumps({"apiVersion": "v1", "kind": "List", "items": [make_node("n1"), pod]})
    see("berth explain places a pod", lambda: "n1" in box.run("berth", "explain", "web", "-f", "-", input=files))
    port = free_port()
    box.run("systemd-run", "--unit=sandbox", "--property=DynamicUser=yes", "berth", "sandbox", "--port", port)
    see("berth sandbox starts", lambda: "Open http" in box.run("journalctl", "--unit=sandbox"))
    core = box.run("find", "/usr/share/berth/site", "-name", "*.wasm", "-printf", "%P", "-quit")
    for path, start in (("", b"<!DOCTYPE html>"), ("sandbox", b"<!DOCTYPE html>"), (core, b"\0asm")):
        see(f"it serves /{path}", lambda: urlopen(f"http://127.0.0.1:{port}/{path}").read().startswith(start))
    box.run("systemctl", "stop", "sandbox")
    for unit in ("berth-agent", "berth-server"):
        exposure = float(re.search(r"exposure level for \S+ ([\d.]+)", box.run("systemd-analyze", "security", unit))[1])
        assert exposure <= 2.0, exposure
        print(f"ok  systemd-analyze security rates {unit} {exposure}")


def check_shipped_settings(box, api):
    node = Node(api, box.run("uname", "-n").lower())
    box.join(api.host_kubeconfig(node.name))
    see("with the shipped settings, it joins and can read everything", lambda: node.holds("Ready") and "Unknown" not in node.conditions().values())
    box.run("sh", "-c", "echo 'evictionHard: {nodefs.available: 99%}' >> /etc/berth/agent.yaml; systemctl reload berth-agent")
    see("the manual's raised threshold gives the taint", lambda: node.taints() == {DISK_PRESSURE})
    box.run("systemctl", "stop", "berth-agent")
    api.delete(node.path)


def check_service(box, node):
    assert box.run("ps", "-o", "uid=", "-p", box.agent("MainPID")) != "0"
    box.configure("h1", evictionHard={"nodefs.available": "lots"})
    see("a reload of a bad file fails", lambda: fails(box, "systemctl", "reload", "berth-agent") and box.agent("ActiveState") == "active")
    box.configure("h1", evictionHard={"nodefs.available": "1Gi"}, outOfDisk=True)
    box.run("systemctl", "reload", "berth-agent")
    see("a good one takes effect", lambda: node.taints() == {DISK_PRESSURE, "node.kubernetes.io/out-of-disk:NoSchedule"})
    box.configure("h1")
    box.run("systemctl", "reload", "berth-agent")
    see("out-of-disk goes with its setting", lambda: not node.taints() and "OutOfDisk" not in node.conditions())

    fed = box.agent("WatchdogTimestampMonotonic")
    see("the loop feeds the watchdog", lambda: box.agent("WatchdogTimestampMonotonic") != fed)
    box.run("mkdir", "/etc/systemd/system/berth-agent.service.d")
    box.write("/etc/systemd/system/berth-agent.service.d/quick.conf", "[Service]\nWatchdogSec=5\nTimeoutAbortSec=1\n")
    box.run("systemctl", "daemon-reload")
    box.run("systemctl", "restart", "berth-agent")
    box.run("systemctl", "kill", "--signal=STOP", "berth-agent")
    see("the watchdog restarts an agent that is stuck", lambda: box.agent("NRestarts") == "1" and "Joined" in box.agent("StatusText"))


def main():
    need_root()
    with Box() as box:
        check_program(box)
        box.write("/etc/berth/other.json", json.dumps(make_node("other")))
        box.write("/etc/berth/server.env", f"BERTH_SERVE_FLAGS=--listen 127.0.0.1:{free_port()} -f /etc/berth/other.json\n")
        box.run("systemctl", "enable", "--now", "berth-server")
        api = BerthApi(box.run("cat", "/var/lib/berth-server/admin.kubeconfig"))
        check_shipped_settings(box, api)
        box.start_agent("h1", api.host_kubeconfig("h1"))
        node = Node(api, "h1")
        live_through_pressure_and_deletion(box, node, set())
        check_service(box, node)
        box.run("dpkg", "--purge", "berth")
        see("removing the package stops both services", lambda: fails(box, "pgrep", "-x", "berth"))


if __name__ == "__main__":
    main()
