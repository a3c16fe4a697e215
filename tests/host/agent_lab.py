"""What the agent's privileged tests and its benchmarks share: servers, agents, and a way to see what they do."""

import base64
import contextlib
import http.client
import json
import os
import re
import ssl
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BERTH = ROOT / "build" / "native" / "berth"
PODS = "/api/v1/namespaces/default/pods"
LEASES = "/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases"

sys.path.insert(0, str(ROOT / "tests" / "reference"))
from control_plane import ApiError, ControlPlane, wait_for  # noqa: E402


def run(*words, **options):
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True, **options)
    if done.returncode != 0:
        raise RuntimeError(f"{' '.join(map(str, words))} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


def need_root():
    if os.geteuid() != 0:
        sys.exit(f"{sys.argv[0]} needs root, for its own mounts, cgroups and namespaces.")
    run(ROOT / "scripts" / "install-packages", "host")


def see(what, condition, seconds=60):
    """Waits until `condition` holds, and says so."""
    value = wait_for(f'sign that "{what}"', condition, seconds, 0.1)
    print(f"ok  {what}", flush=True)
    return value


def keep_seeing(what, condition, seconds):
    for _ in range(seconds * 5):
        assert condition(), what
        time.sleep(0.2)
    print(f"ok  {what}", flush=True)


@contextlib.contextmanager
def scratch():
    """On a real disk, which /tmp may not be."""
    with tempfile.TemporaryDirectory(prefix="berth-", dir="/var/tmp") as folder:
        yield Path(folder)


@contextlib.contextmanager
def small_disk():
    """A tmpfs of 16 MiB."""
    with scratch() as folder:
        run("mount", "-t", "tmpfs", "-o", "size=16M", "tmpfs", folder)
        try:
            yield folder
        finally:
            run("umount", folder)


class Cgroup(contextlib.AbstractContextManager):
    """A new cgroup with 128 MiB and 50 processes. A command that starts with `prefix` runs in it."""

    def __init__(self):
        mount, self.path = Path("/sys/fs/cgroup"), f"/berth-{os.getpid()}"
        is_v2 = (mount / "cgroup.controllers").exists()
        self.folders = [mount / tree / self.path[1:] for tree in ([""] if is_v2 else ["memory", "unified", "pids"])]
        for folder in self.folders:
            folder.mkdir()
        (self.folders[0] / ("memory.max" if is_v2 else "memory.limit_in_bytes")).write_text("128M")
        (self.folders[-1] / "pids.max").write_text("50")
        self.prefix = ["sh", "-ec", "".join(f"echo $$ >{folder}/cgroup.procs; " for folder in self.folders) + 'exec "$@"', "-"]

    def __exit__(self, *_):
        for folder in self.folders:
            folder.rmdir()


class Process(contextlib.AbstractContextManager):
    """A program that ends with its `with` block. If the block fails, what it said is shown."""

    def __init__(self, *words):
        self.output = tempfile.TemporaryFile("a+")
        self.child = subprocess.Popen([str(word) for word in words], stdout=self.output, stderr=self.output)

    def log(self):
        self.output.seek(0)
        return self.output.read()

    def kill(self):
        self.child.kill()
        self.child.wait()

    def __exit__(self, failure, *_):
        self.kill()
        if failure:
            print(f"--- {' '.join(self.child.args)}\n{self.log()[-3000:]}", file=sys.stderr)

    def resident_megabytes(self):
        return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.child.pid}/status").read_text())[1]) * 1024 / 1e6

    def descriptors(self):
        return len(os.listdir(f"/proc/{self.child.pid}/fd"))

    def cpu_seconds(self):
        return sum(int(file.read_text().split()[0]) for file in Path(f"/proc/{self.child.pid}/task").glob("*/schedstat")) / 1e9


class BerthApi:
    """`berth serve`, as its administrator. It is called in the same way as real Kubernetes."""

    call, create, patch, delete = ControlPlane.call, ControlPlane.create, ControlPlane.patch, ControlPlane.delete

    def __init__(self, kubeconfig_text):
        def field(name):
            return re.search(rf' {name}: "?([^\s"]+)', kubeconfig_text)[1]

        self.port = int(field("server").rpartition(":")[2])
        self.token = field("token")
        self.tls = ssl.create_default_context(cadata=base64.b64decode(field("certificate-authority-data")).decode())
        self.local = threading.local()

    def host_kubeconfig(self, name):
        return json.dumps(self.call("POST", f"/berth/hosts/{name}"))


@contextlib.contextmanager
def berth_server(folder, *flags, port=0, host="127.0.0.1"):
    """Gives the process and its API. Its state is in `folder`."""
    kubeconfig = folder / "admin.kubeconfig"
    with Process(BERTH, "serve", "--listen", f"{host}:{port}", "--data-dir", folder, "--write-kubeconfig", kubeconfig, *flags) as server:
        wait_for("server", lambda: "Serving" in server.log())
        yield server, BerthApi(kubeconfig.read_text())


def start_agent(api, folder, name, *flags, prefix=()):
    """An agent of `berth serve` whose conditions clear at once."""
    kubeconfig = folder / f"{name}.kubeconfig"
    kubeconfig.write_text(api.host_kubeconfig(name))
    return Process(*prefix, BERTH, "agent", "--kubeconfig", kubeconfig, "--hostname-override", name,
                   "--eviction-pressure-transition-period=0s", *flags)


def find(api, path):
    """The object, or an empty one."""
    try:
        return api.call("GET", path)
    except ApiError as error:
        if error.code != 404:
            raise
        return {}


def watch(api, path):
    """Each version of the objects in a collection, from now on."""
    connection = http.client.HTTPSConnection("127.0.0.1", api.port, context=api.tls, timeout=60)
    connection.request("GET", path + "?watch=true", headers={"Authorization": f"Bearer {api.token}"})
    return (json.loads(line)["object"] for line in connection.getresponse())


def taints_of(node):
    return {f"{taint['key']}:{taint['effect']}" for taint in node.get("spec", {}).get("taints", [])}


class Node:
    def __init__(self, api, name):
        self.api, self.name, self.path = api, name, f"/api/v1/nodes/{name}"

    def json(self):
        return find(self.api, self.path)

    def taints(self):
        return taints_of(self.json())

    def conditions(self):
        return {each["type"]: each["status"] for each in self.json().get("status", {}).get("conditions", [])}

    def holds(self, condition):
        return self.conditions().get(condition) == "True"

    def renewed(self):
        return find(self.api, f"{LEASES}/{self.name}").get("spec", {}).get("renewTime")


def add_pod(api, name, **spec):
    """Returns a function that reads the pod."""
    api.create({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name},
                "spec": {"containers": [{"name": "main", "image": "nginx"}], **spec}})
    return lambda: find(api, f"{PODS}/{name}")


def event_reasons(api, name):
    return [event["reason"] for event in api.call("GET", "/api/v1/namespaces/default/events")["items"] if event["involvedObject"]["name"] == name]
