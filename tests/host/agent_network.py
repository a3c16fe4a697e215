#!/usr/bin/env python3
"""Three agents in network namespaces live through a partition and a restart of the server. Needs root.

The script moves itself into a namespace too, so the server is out of reach of any real network.
"""

import contextlib
import os
import sys

from agent_lab import Node, add_pod, berth_server, need_root, run, scratch, see, small_disk, start_agent

SERVER = "192.0.2.1"
LISTEN = {"host": "0.0.0.0", "port": 6443}
DISK_PRESSURE = "node.kubernetes.io/disk-pressure:NoSchedule"


@contextlib.contextmanager
def namespace(number):
    """A host on the bridge. Its cable is the link hNUMBER."""
    name = f"berth-{os.getpid()}-{number}"
    run("ip", "netns", "add", name)
    try:
        # With ARP, a cable that is off the bridge would answer for the server, and let heartbeats through.
        run("ip", "link", "add", f"h{number}", "arp", "off", "master", "lab", "up", "type", "veth", "peer", "name", "eth0", "netns", name)
        run("ip", "-n", name, "address", "add", f"192.0.2.1{number}/24", "dev", "eth0")
        run("ip", "-n", name, "link", "set", "eth0", "up")
        yield ["nsenter", f"--net=/run/netns/{name}"]
    finally:
        run("ip", "netns", "delete", name)


def story(stack):
    folder = stack.enter_context(scratch())
    server, api = stack.enter_context(berth_server(folder, "--advertise", SERVER, **LISTEN))
    nodes = h1, h2, h3 = [Node(api, f"h{number}") for number in (1, 2, 3)]
    disks, agents = {}, {}
    for number, node in enumerate(nodes, 1):
        disks[node] = stack.enter_context(small_disk())
        prefix = stack.enter_context(namespace(number))
        agents[node] = stack.enter_context(start_agent(api, folder, node.name, "--root-dir", disks[node], prefix=prefix))

    def fill(node):
        (disks[node] / "filler").write_bytes(bytes(15 << 20))

    def taints():
        return [node.taints() if node.holds("Ready") else "not ready" for node in nodes]

    see("three nodes are Ready", lambda: taints() == [set(), set(), set()])
    assert h2.json()["status"]["addresses"][0]["address"] == "192.0.2.12"
    uids = [node.json()["metadata"]["uid"] for node in nodes]
    stays, goes = (add_pod(api, name, nodeName="h1") for name in ("stays", "goes"))
    see("two pods run on h1", lambda: stays()["status"]["phase"] == goes()["status"]["phase"] == "Running")

    # Off the bridge, packets vanish with no error, as in a real partition.
    for name in ("h1", "h2"):
        run("ip", "link", "set", name, "nomaster")
    fill(h2)
    api.call("DELETE", "/api/v1/namespaces/default/pods/goes")
    see("h1 and h2 are unreachable", lambda: all("node.kubernetes.io/unreachable:NoSchedule" in node.taints() for node in (h1, h2)), 90)
    assert h3.holds("Ready") and goes()
    for name in ("h1", "h2"):
        run("ip", "link", "set", name, "master", "lab")
    see("after the partition, both are Ready, and h2 has the pressure that it met alone", lambda: taints() == [set(), {DISK_PRESSURE}, set()])
    see("one pod is ready again, and the deleted one is gone",
        lambda: not goes() and any(each["type"] == "Ready" and each["status"] == "True" for each in stays()["status"]["conditions"]))

    server.kill()
    (disks[h2] / "filler").unlink()
    fill(h3)
    see("h3 notices that the server has gone", lambda: "Connection refused" in agents[h3].log())
    _, api = stack.enter_context(berth_server(folder, "--advertise", SERVER, **LISTEN))
    for node in nodes:
        node.api = api
    renewed = [node.renewed() for node in nodes]
    see("after the restart, the pressure has moved from h2 to h3", lambda: taints() == [set(), set(), {DISK_PRESSURE}])
    see("every Lease is renewed", lambda: all(node.renewed() != last for node, last in zip(nodes, renewed)))
    assert uids == [node.json()["metadata"]["uid"] for node in nodes]
    assert all(agent.child.poll() is None for agent in agents.values())


def main():
    if sys.argv[1:] != ["--inside"]:
        need_root()
        os.execvp("unshare", ["unshare", "--net", sys.executable, __file__, "--inside"])
    run("ip", "link", "set", "lo", "up")
    run("ip", "link", "add", "lab", "address", "02:00:00:00:00:01", "up", "type", "bridge")
    run("ip", "address", "add", f"{SERVER}/24", "dev", "lab")
    with contextlib.ExitStack() as stack:
        story(stack)


if __name__ == "__main__":
    main()
