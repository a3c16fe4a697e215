#!/usr/bin/env python3
"""Takes the dumps in this folder from a real Kubernetes control plane, with `kubectl get -A`.

No container runs there, so this script reports what the kubelets would.
"""

import gzip
import subprocess
import sys
import time
from datetime import datetime, timedelta, timezone
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "reference"))

from control_plane import make_node, now, program, wait_for, whole_cluster  # noqa: E402

DUMPED = ("ns,nodes,leases,pc,runtimeclass,sc,pv,pvc,svc,cm,quota,pdb,deploy,rs,rc,sts,ds,controllerrevisions,cj,job,pods,"
          "crd,widgets")
LAST_WEEK = (datetime.now(timezone.utc) - timedelta(days=7)).strftime("%Y-%m-%dT%H:%M:%SZ")
PODS = "/api/v1/namespaces/default/pods"
WIDGETS = {
    "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "widgets.example.com"},
    "spec": {"group": "example.com", "scope": "Namespaced", "names": {"kind": "Widget", "plural": "widgets"},
             "versions": [{"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": {"type": "object"}}}]},
}


def condition(kind, status, reason):
    return {"type": kind, "status": status, "reason": reason, "lastHeartbeatTime": LAST_WEEK, "lastTransitionTime": LAST_WEEK}


def node(name, zone, taint=None):
    made = make_node(name, {"topology.kubernetes.io/zone": zone})
    made["spec"] = {"taints": [{"key": taint, "effect": "NoSchedule"}] if taint else []}
    made["status"]["conditions"] = [condition("MemoryPressure", "False", "KubeletHasSufficientMemory"),
                                    condition("DiskPressure", "False", "KubeletHasNoDiskPressure"),
                                    condition("PIDPressure", "False", "KubeletHasSufficientPID"),
                                    condition("Ready", "True", "KubeletReady")]
    return made


def owned_pod(name, owner, **metadata):
    reference = {key: owner[key] for key in ("apiVersion", "kind")} | {key: owner["metadata"][key] for key in ("name", "uid")}
    return {"apiVersion": "v1", "kind": "Pod", "spec": {"containers": [{"name": "main", "image": "app"}]},
            "metadata": {"name": name, "ownerReferences": [reference | {"controller": True}], **metadata}}


class Recording:
    def __init__(self, plane):
        self.plane = plane

    def kubectl(self, *words):
        return subprocess.run([program("kubectl"), "--kubeconfig", self.plane.kubeconfig, "--cache-dir", self.plane.folder / "cache",
                               *words], check=True, stdout=subprocess.PIPE).stdout

    def dump(self, name):
        text = self.kubectl("get", DUMPED, "-A", "--show-managed-fields", "-o", name.split(".")[1])
        (HERE / f"{name}.gz").write_bytes(gzip.compress(text, mtime=0))

    def pods(self, selector, holds=lambda pod: True):
        """Waits until there is such a pod."""
        listed = lambda: [pod for pod in self.plane.call("GET", f"{PODS}?labelSelector={selector}")["items"] if holds(pod)]
        return wait_for(f"pod with {selector}", listed, 180, 0.5)

    def report(self, pod, phase, state, since, restarts=0, **status):
        """The status of a pod that is not ready."""
        container = {"name": "main", "image": pod["spec"]["containers"][0]["image"], "imageID": "", "ready": False,
                     "restartCount": restarts, "state": state}
        conditions = [{"type": kind, "status": str(kind == "PodScheduled"), "lastTransitionTime": since}
                      for kind in ("Ready", "ContainersReady", "PodScheduled")]
        status |= {"phase": phase, "startTime": since, "conditions": conditions, "containerStatuses": [container]}
        self.plane.call("PUT", f"{PODS}/{pod['metadata']['name']}/status",
                        {**pod, "metadata": {**pod["metadata"], "resourceVersion": ""}, "status": status})

    def stop_kubelet(self, name):
        self.plane.patch(f"/api/v1/nodes/{name}", {"metadata": {"annotations": {"reference/kubelet": None}}})

    def fill(self):
        plane = self.plane
        self.kubectl("apply", "-f", HERE / "objects.yaml")
        self.kubectl("create", "namespace", "operators")
        plane.call("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", WIDGETS)
        self.kubectl("wait", "--for=condition=Established", "crd/widgets.example.com")
        widget = plane.create({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "search", "namespace": "operators"}})
        plane.create(owned_pod("search-0", widget, namespace="operators", labels={"app": "search"}))
        mirror = owned_pod("etcd-control", plane.call("GET", "/api/v1/nodes/control"), namespace="kube-system",
                           annotations={"kubernetes.io/config.mirror": "1a2b", "kubernetes.io/config.source": "file"})
        mirror["spec"] |= {"nodeName": "control", "tolerations": [{"operator": "Exists", "effect": "NoExecute"}]}
        plane.create(mirror)
        self.kubectl("create", "job", "report-1", "--from=cronjob/report")
        self.roll(2)
        for workload in ("deployment/web", "statefulset/db", "daemonset/logs", "statefulset/queue"):
            self.kubectl("rollout", "status", workload)

    def roll(self, version):
        for workload, image in (("deployment/web", "nginx"), ("statefulset/db", "postgres"), ("daemonset/logs", "fluentd")):
            self.kubectl("set", "image", workload, f"main={image}:{version}")

    def age(self):
        """Gives the cluster the troubles that one has after some weeks."""
        self.kubectl("delete", "pod", "held", "--wait=false")
        self.stop_kubelet("lost")
        self.pods("app=queue", lambda pod: "deletionTimestamp" in pod["metadata"])
        self.pods("tier=edge", lambda pod: pod["spec"].get("nodeName") != "lost" and pod["status"]["phase"] == "Running")
        # From here on, the control plane takes 50 s to miss the other kubelets.
        for name in ("control", "a", "b", "c", "sick"):
            self.stop_kubelet(name)
        time.sleep(1)
        self.plane.call("PATCH", "/api/v1/nodes/sick/status", {"status": {"conditions": [condition("Ready", "False", "KubeletNotReady")]}},
                        "application/strategic-merge-patch+json")
        ended = lambda code: {"terminated": {"exitCode": code, "startedAt": LAST_WEEK, "finishedAt": LAST_WEEK}}
        for app, phase, state, more in (
                ("report", "Succeeded", ended(0), {}),
                ("botched", "Failed", ended(1), {}),
                ("evicted", "Failed", ended(137), {"reason": "Evicted"}),
                ("crashing", "Running", {"waiting": {"reason": "CrashLoopBackOff"}}, {"restarts": 9}),
                ("unready", "Running", {"running": {"startedAt": LAST_WEEK}}, {}),
                ("pulling", "Pending", {"waiting": {"reason": "ImagePullBackOff"}}, {}),
                ("mounting", "Pending", {"waiting": {"reason": "ContainerCreating"}}, {})):
            self.report(self.pods(f"app={app}")[0], phase, state, LAST_WEEK, **more)
        wait_for("taint", lambda: "NoExecute" in str(self.plane.call("GET", "/api/v1/nodes/sick")["spec"]))
        time.sleep(4)

    def interrupt_rollouts(self):
        """Leaves new pods at each stage of their start, and old ones terminating. Starts an eviction timer too."""
        self.plane.create({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "doomed", "labels": {"app": "doomed"}},
                           "spec": {"nodeName": "sick", "containers": [{"name": "main", "image": "app"}]}})
        self.report(self.pods("app=doomed")[0], "Running", {"running": {"startedAt": LAST_WEEK}}, LAST_WEEK)
        self.roll(3)
        is_new = lambda pod: pod["status"]["phase"] == "Pending" and "nodeName" in pod["spec"]
        self.pods("app=db", lambda pod: "deletionTimestamp" in pod["metadata"])
        time.sleep(2)
        first, second, *_ = self.pods("app=web", is_new)
        self.report(first, "Running", {"running": {"startedAt": now()}}, now())
        self.report(second, "Pending", {"waiting": {"reason": "ContainerCreating"}}, now())


def main():
    nodes = [node("control", "east", "node-role.kubernetes.io/control-plane"), node("a", "east"), node("b", "west"),
             node("c", "west"), node("sick", "east", "ailing"), node("lost", "west", "unreliable")]
    with whole_cluster(nodes) as plane:
        recording = Recording(plane)
        recording.fill()
        recording.age()
        recording.dump("at-rest.json")
        recording.dump("at-rest.yaml")
        recording.interrupt_rollouts()
        recording.dump("mid-rollout.json")


if __name__ == "__main__":
    main()
