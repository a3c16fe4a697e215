#!/usr/bin/env python3
"""Joins the packaged service to real Kubernetes, in each of its roles. Needs root, and `make package`."""

import os
import re
from pathlib import Path

from agent_box import Box, live_through_pressure_and_deletion
from agent_lab import PODS, ROOT, Node, add_pod, event_reasons, need_root, run, see
from control_plane import ControlPlane, make_node, program, stand_in_kubelets

NO_RUNTIME = "berth/no-runtime:NoSchedule"
TOLERANT = [{"key": "berth/no-runtime", "operator": "Exists"}]


def add_kubelets_node(plane, name):
    node = make_node(name)
    node["metadata"]["annotations"] = {"reference/kubelet": "stand-in"}
    node["status"]["nodeInfo"] = {"kubeletVersion": "v1.34.3", "containerRuntimeVersion": "containerd://1.7.0"}
    node["status"]["conditions"].append({"type": "DiskPressure", "status": "False", "reason": "KubeletHasNoDiskPressure"})
    plane.create(node)
    # The API server taints each new Node as not ready, and no controller may be there to lift that.
    plane.patch(f"/api/v1/nodes/{name}", {"spec": {"taints": None}})


def check_pods(box, node):
    plane = node.api
    pod = add_pod(plane, "real", nodeName=node.name, tolerations=TOLERANT)
    see("a pod that tolerates the taint gets a warning", lambda: "NoRuntime" in event_reasons(plane, "real"))
    assert pod()["status"]["phase"] == "Pending"
    forced = add_pod(plane, "forced", nodeName=node.name)
    box.configure(node.name, simulatePods=True)
    box.run("systemctl", "reload", "berth-agent")
    see("with simulatePods, it is reported running", lambda: pod()["status"]["phase"] == "Running")
    assert forced()["status"]["phase"] == "Pending"
    for name in ("real", "forced"):
        plane.call("DELETE", f"{PODS}/{name}")
    see("deletions are finished", lambda: not pod() and not forced())


def with_no_controller(box, plane):
    box.start_agent("alone", Path(plane.kubeconfig).read_text())
    node = Node(plane, "alone")
    live_through_pressure_and_deletion(box, node, {NO_RUNTIME})
    assert "node.kubernetes.io/exclude-from-external-load-balancers" in node.json()["metadata"]["labels"]
    plane.patch(node.path, {"spec": {"taints": None}})
    see("berth/no-runtime is put back", lambda: node.taints() == {NO_RUNTIME})

    before = Node(plane, "other").json()
    box.start_agent("other", Path(plane.kubeconfig).read_text())
    see("a kubelet's Node is refused", lambda: "belongs to a kubelet (containerd://1.7.0)" in box.run("journalctl", "--unit=berth-agent"))
    box.run("systemctl", "stop", "berth-agent")
    assert Node(plane, "other").json() == before
    plane.delete(node.path)


def under_a_node_identity(box, plane):
    box.start_agent("h1", Path(plane.write_kubeconfig("h1", plane.node_tokens["h1"])).read_text())
    node = Node(plane, "h1")
    live_through_pressure_and_deletion(box, node, {NO_RUNTIME})
    check_pods(box, node)
    plane.patch(node.path, {"spec": {"taints": None}})
    see("without berth/no-runtime, which it may not put back, it is not Ready", lambda: node.conditions()["Ready"] == "False")
    see("it has said once that it may not edit taints", lambda: box.journal().count("may not edit taints") == 1)


def follow_the_manual(box, plane, name):
    """Runs the manual's commands for the shipped RBAC, and returns the kubeconfig that they make."""
    shipped = "/usr/share/berth/beside-kubelet-rbac.yaml"
    (plane.folder / "rbac.yaml").write_text(box.run("cat", shipped))
    (script,) = [block for block in re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / "agent.md").read_text(), re.S) if shipped in block]
    path = f"{Path(program('kubectl')).parent}:{os.environ['PATH']}"
    run("sh", "-ec", script.replace(shipped, "rbac.yaml").replace("worker-1", name),
        cwd=plane.folder, env={"PATH": path, "HOME": plane.folder, "KUBECONFIG": plane.kubeconfig})
    return plane.folder / "agent.kubeconfig"


def beside_a_kubelet(box, plane):
    kubeconfig = follow_the_manual(box, plane, "other")
    assert plane.token not in kubeconfig.read_text()
    for words in (("patch", "node/h1"), ("delete", "node/other"), ("list", "nodes"), ("list", "pods"), ("update", "leases")):
        assert run("sh", "-c", '"$@" || true', "-", program("kubectl"), "--kubeconfig", kubeconfig, "auth", "can-i", *words) == "no", words

    node = Node(plane, "other")
    plane.patch(node.path, {"spec": {"taints": [{"key": "theirs", "effect": "NoSchedule"}]}})
    before = node.json()
    warning = "berth/disk-pressure:PreferNoSchedule"
    box.start_agent("other", kubeconfig.read_text(), besideKubelet=True, evictionHard={"nodefs.available": "15%"})
    see("it adds its own conditions", lambda: node.conditions().get("BerthDiskPressure") == "False")
    box.fill("14M")
    see("an early threshold gives its own taint", lambda: node.holds("BerthDiskPressure") and node.taints() == {warning, "theirs:NoSchedule"})
    assert all(condition in node.json()["status"]["conditions"] for condition in before["status"]["conditions"])

    def is_as_before():
        return all(node.json()[part] == before[part] for part in ("spec", "status"))

    box.run("systemctl", "stop", "berth-agent")
    see("stopping leaves the Node as it was", is_as_before)
    box.run("systemctl", "start", "berth-agent")
    see("starting brings the taint back", lambda: warning in node.taints())
    box.write("/etc/berth/agent.yaml", "broken: [")
    box.run("systemctl", "kill", "--signal=KILL", "berth-agent")
    see("a crash leaves the Node as it was, even with a broken settings file", is_as_before)


def main():
    need_root()
    with ControlPlane(node_identities=["h1"]) as plane, stand_in_kubelets(plane), Box() as box:
        plane.start_scheduler()
        add_kubelets_node(plane, "other")
        print("With no controller running")
        with_no_controller(box, plane)
        plane.start_controllers("*", f"--service-account-private-key-file={plane.folder}/key.pem")
        print("Under a node identity, with the controllers running")
        under_a_node_identity(box, plane)
        print("Beside a kubelet")
        beside_a_kubelet(box, plane)


if __name__ == "__main__":
    main()
