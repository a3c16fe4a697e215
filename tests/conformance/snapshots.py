#!/usr/bin/env python3
"""Checks --kubeconfig, `berth snapshot`, `berth lint` and the live view against real Kubernetes.

    snapshots.py [BERTH]
"""

import json
import re
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests" / "reference"))

from control_plane import VERSION, wait_for, whole_cluster  # noqa: E402
from stories import HOST, NODES, REQUIRED, Kubectl, budget, near, pod, workload  # noqa: E402

BERTH = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "build/native/berth")
KINDS = "ns,pc,nodes,pv,pvc,sc,svc,pdb,deploy,rs,rc,sts,ds,cj,jobs,controllerrevisions,pods,leases,limits,secrets"
SECRET = "s3cret"
LOOK = "$ kubectl get pods,rs,sts,ds,controllerrevisions -o name\n"


def berth(*words):
    run = subprocess.run([BERTH, *map(str, words)], capture_output=True, text=True, check=False)
    assert run.returncode in (0, 3, 4), f"berth {words}: {run.stderr}"
    return run.stdout


def check(what, holds, detail=""):
    print("ok  " if holds else "FAIL", what, "" if holds else detail, flush=True)
    return holds


def objects():
    def secretive(name, replicas, kind="Deployment", **spec):
        made = workload(name, replicas, kind, volumes=[{"name": "keys", "secret": {"secretName": SECRET}}], **spec)
        made["spec"]["template"]["spec"]["containers"][0].update(
            env=[{"name": "KEY", "value": SECRET}], args=[SECRET], volumeMounts=[{"name": "keys", "mountPath": "/keys"}],
            readinessProbe={"initialDelaySeconds": 5, "exec": {"command": [SECRET]}})
        return made

    job = {**secretive("report", None, "Job", restartPolicy="Never"), "apiVersion": "batch/v1"}
    del job["spec"]["selector"]
    cron = {**job, "kind": "CronJob", "spec": {"schedule": "@yearly", "jobTemplate": {"spec": job["spec"]}}}
    legacy = {**secretive("legacy", 1, "ReplicationController"), "apiVersion": "v1"}
    legacy["spec"]["selector"] = {"app": "legacy"}
    size = {"accessModes": ["ReadWriteOnce"], "storageClassName": ""}
    database = secretive("db", 1, "StatefulSet")
    database["spec"]["volumeClaimTemplates"] = [
        {"metadata": {"name": "data"}, "spec": {**size, "resources": {"requests": {"storage": "1Gi"}}}}]
    volume = {"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": "disk"}, "spec": {
        **size, "capacity": {"storage": "1Gi"}, "csi": {"driver": "disks", "volumeHandle": "1", "volumeAttributes": {"key": SECRET}}}}
    return [secretive("web", 3, affinity={"podAntiAffinity": {REQUIRED: [near("web", HOST)]}}), secretive("api", 2), volume, database,
            secretive("agent", None, "DaemonSet", tolerations=[{"operator": "Exists"}]), job, cron, legacy,
            budget("api", "api", minAvailable=2), pod("large", cpu="9")]


def dump(plane, kubectl):
    """The flags for a full dump, and for its snapshot."""
    full, trimmed = plane.folder / "full.json", plane.folder / "trimmed.json"
    full.write_text(kubectl(f"get {KINDS} -A -o json --show-managed-fields"))
    trimmed.write_text(berth("snapshot", "-f", full))
    return ["-f", full], ["-f", trimmed]


def play(plane, source, text):
    (plane.folder / "scenario").write_text(text)
    return berth("run", plane.folder / "scenario", *source)


def answer_from(source, question):
    """Without what it says of its source. A dump of stand-in kubelets does not show the version."""
    answer = berth(*question, *source, "--kubernetes-version", VERSION)
    return re.sub(r"\n*Note: skipped kinds.*|the context admin, on ", "", answer).strip()


def at_rest(plane, kubectl):
    full, trimmed = dump(plane, kubectl)
    live = ["--kubeconfig", plane.kubeconfig]
    (plane.folder / "live.json").write_text(berth("snapshot", *live))
    snapshots = [trimmed, ["-f", plane.folder / "live.json"]]
    yield check("no snapshot holds the secret", SECRET in full[1].read_text() and all(SECRET not in each[1].read_text() for each in snapshots))
    for question in (["explain", "large"], ["explain", "db-0"], ["explain", "deployment/web"], ["schedule"]):
        answers = [answer_from(source, question) for source in (full, live, *snapshots)]
        yield check(f"{' '.join(question)}: the dump, the cluster and both snapshots agree", len(set(answers)) == 1, "\n".join(answers))
    for source in (full, live, *snapshots):
        found = {(each["object"], each["rule"]) for each in json.loads(berth("lint", *source, "-o", "json"))["findings"]}
        yield check(f"lint {Path(source[1]).name} finds the two mistakes and no more", found == {
            ("Deployment default/web", "rollout-deadlock"), ("PodDisruptionBudget default/api", "budget-never-allows")}, found)
    for source in snapshots:
        before, after = play(plane, source, LOOK + "$ sleep 10m\n" + LOOK).split("$ sleep 10m\n")
        yield check(f"nothing changes in {source[1].name} in ten minutes", "pod/db-0" in before and before == after, before + after)


def live_view(plane, kubectl):
    with subprocess.Popen([BERTH, "sandbox", "--port", "0", "--kubeconfig", plane.kubeconfig], stdout=subprocess.PIPE, text=True) as sandbox:
        try:
            origin, token = re.search(r"(http://\S+)/sandbox.html#live=(\w+)", sandbox.stdout.readline() + sandbox.stdout.readline()).groups()
            request = urllib.request.Request(f"{origin}/live/cluster", headers={"Authorization": f"Bearer {token}"})

            def view():
                try:
                    return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).read().decode()
                except urllib.error.HTTPError:
                    return ""

            wait_for("live view", view)
            kubectl("label node n1 seen=by-the-page")
            wait_for("label in the live view", lambda: "by-the-page" in view())
            yield check("the live view follows a change, and holds no secret", SECRET not in view() and plane.token not in view())
        finally:
            sandbox.kill()


def with_few_rights(plane, kubectl):
    kubectl("create clusterrole few --verb=list --resource=nodes,pods")
    kubectl("create clusterrolebinding few --clusterrole=few --user=system:node:reader")
    kubeconfig = plane.write_kubeconfig("reader", plane.node_tokens["reader"])
    answer = berth("explain", "large", "--kubeconfig", kubeconfig)
    yield check("forbidden kinds are named beside the answer", "forbidden to list" in berth("explain", "large", "--kubeconfig", kubeconfig, "-o", "json"), answer)


def during_rollouts(plane, kubectl):
    plane.stop(next(each for each in plane.processes if each.args[0].endswith("kube-controller-manager")))
    kubectl("set env deployment/api statefulset/db daemonset/agent KEY=new")
    story = "$ sleep 10m\n$ kubectl get deploy,sts,ds --no-headers -o custom-columns=:.metadata.name,:.status.updatedReplicas,:.status.readyReplicas\n"
    story += "$ kubectl get rs,controllerrevisions -o name | wc -l\n"
    full, trimmed = (play(plane, source, story) for source in dump(plane, kubectl))
    yield check("a change of environment alone rolls out in the snapshot as in the dump", full == trimmed and full.split()[-1] == "7", full + trimmed)


def main():
    with whole_cluster(NODES, node_identities=["reader"]) as plane:
        kubectl = Kubectl(plane.kubeconfig, plane.folder)
        kubectl.apply(*objects())
        kubectl(f"create secret generic keys --from-literal=key={SECRET}")
        wait_for("running pods", lambda: kubectl("get pods").count("Running") == 11, 120, 0.5)
        for name in ("deployment/web", "deployment/api", "statefulset/db", "daemonset/agent"):
            kubectl(f"rollout status {name}")
        results = [result for step in (at_rest, live_view, with_few_rights, during_rollouts) for result in step(plane, kubectl)]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
