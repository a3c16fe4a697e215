"""Builds many small clusters on one real control plane, runs an action in each, and notes how each ends.

The clusters go through each stage together, so the waiting is done once for all of them.
"""

import contextlib
import json
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass

import clusters
import verdicts
from api import Api, holds, is_deleted, is_finished, path_of
from control_plane import ControlPlane, program, wait_for
from csi_driver import DRIVERS, CsiDriver, csi_node
from data_operator import DEFINITIONS, Operator
from dumps import dump_each, without_custom_resources
from kubelets import Kubelets
from plan import OPERATOR_KINDS, PRIORITY_CLASS, Json, Plan, make
from rest import wait_for_rest
from webhooks import Webhooks

IDLE_CONTROLLERS = ("endpoints", "endpointslice", "serviceaccount", "root-ca-certificate-publisher", "ttl")
# Keeps the controllers and the stand-ins from falling behind.
SECONDS_BETWEEN_CLUSTERS = 0.6
SETUP_QUIET_SECONDS = 15
# While a budget has no status, kubectl is told to retry an eviction, and does so for this long before it reports an error.
SILENT_RETRY_SECONDS = 100
DRAIN_FLAGS = ("--ignore-daemonsets", "--delete-emptydir-data", "--force")


@dataclass
class Case:
    plan: Plan
    dump: list[Json]
    action: list[str]
    manifest: Json | None
    drain: subprocess.Popen[bytes] | None = None


class Recorder:
    def __init__(self, api: Api, plans: list[Plan]) -> None:
        self.api = api
        self.plans = plans
        self.began = time.monotonic()
        self.kubelets = Kubelets(api)
        self.dead_nodes = self.kubelets.dead_nodes
        self.operator = Operator(api, self.kubelets)
        self.webhooks = Webhooks(api, plans, self.dead_nodes)
        CsiDriver(api, self.kubelets)

    def say(self, text: str) -> None:
        print(f"{time.monotonic() - self.began:4.0f} s  {text}", flush=True)

    def put(self, objects: list[Json]) -> None:
        for obj in objects:
            self.api.create_or_update(self.webhooks.with_url(obj) if "webhooks" in obj else obj)
            if obj["kind"] == "Node":
                self.api.create(csi_node(obj["metadata"]["name"]))

    def pods_in(self, plan: Plan) -> list[Json]:
        return self.api.items("v1", "Pod", plan.name)

    def nodes_are_ready(self) -> bool:
        taints = [taint for node in self.kubelets.live_nodes().values() for taint in node["spec"].get("taints", [])]
        return not any(taint["key"] == "node.kubernetes.io/not-ready" for taint in taints)

    def pods_have_started(self) -> bool:
        running = sum(pod["status"]["phase"] == "Running" for pod in self.kubelets.pods.copy().values())
        return running >= sum(app.replicas for plan in self.plans for app in plan.apps)

    def start_workloads(self) -> None:
        for plan in self.plans:
            self.put([make("v1", "Namespace", plan.name), *plan.nodes, *plan.early])
        wait_for_rest(self.api, self.kubelets, 3, self.nodes_are_ready)
        for plan in self.plans:
            for app in plan.apps:
                made = self.api.create(app.manifest())
                if app.kind in OPERATOR_KINDS:
                    self.operator.manage(app, made)
            time.sleep(SECONDS_BETWEEN_CLUSTERS)
        wait_for_rest(self.api, self.kubelets, SETUP_QUIET_SECONDS, self.pods_have_started)
        self.say(f"{len(self.kubelets.pods)} pods are on {len(self.kubelets.nodes)} nodes")

    def tighten(self) -> None:
        for plan in self.plans:
            pods = self.pods_in(plan)
            self.put(plan.late + clusters.fitted_quotas(plan, pods))
            for node, cpu in clusters.fitted_node_sizes(plan, pods).items():
                self.api.patch(f"/api/v1/nodes/{node}/status", {"status": {"allocatable": {"cpu": cpu}}})
        wait_for_rest(self.api, self.kubelets, SETUP_QUIET_SECONDS, self.nodes_are_ready)
        self.say("budgets, quotas and policies are in force")

    def act(self, case: Case) -> None:
        plane = self.api.plane
        kubectl = [program("kubectl"), f"--kubeconfig={plane.kubeconfig}", f"--cache-dir={plane.folder}/cache"]
        verb, *words = case.action
        if verb == "fail":
            self.dead_nodes.update(words)
        elif verb == "drain":
            with plane.log(case.plan.name).open("w") as log:
                case.drain = subprocess.Popen([*kubectl, *case.action, *DRAIN_FLAGS], stdout=subprocess.DEVNULL, stderr=log)
            plane.processes.append(case.drain)
        elif verb == "apply":
            subprocess.run([*kubectl, "apply", "--validate=false", "-f", "-"], input=json.dumps(case.manifest), text=True,
                           capture_output=True, check=True)
        else:
            subprocess.run([*kubectl, *case.action], capture_output=True, check=True)

    def dead_nodes_are_cleared(self) -> bool:
        pods = self.kubelets.pods.copy().values()
        return all(is_deleted(pod) or is_finished(pod) for pod in pods if pod["spec"].get("nodeName") in self.dead_nodes)

    def eviction_errors(self, case: Case) -> list[str]:
        return [line for line in self.api.plane.log(case.plan.name).read_text().splitlines() if "evicting" in line]

    def drain_error(self, case: Case) -> str:
        if not case.drain or case.drain.poll() == 0:
            return ""
        action = " ".join(case.action)
        errors = wait_for(f"error from {action}", lambda: self.eviction_errors(case), 2 * SILENT_RETRY_SECONDS, 1)
        if not any(cause in errors[-1] for cause in ("disruption budget", "PodDisruptionBudget")):
            raise RuntimeError(f"no budget explains why {action} did not finish: {errors[-1]}")
        return errors[-1]

    def check_kubelets(self) -> None:
        nodes = self.kubelets.live_nodes()
        if late := [name for name, node in nodes.items() if not holds(node, "Ready")]:
            raise RuntimeError(f"the machine is too busy: {', '.join(late)} missed heartbeats")
        for key, pod in self.kubelets.pods.copy().items():
            if is_deleted(pod) and pod["spec"].get("nodeName") in nodes:
                raise RuntimeError(f"{'/'.join(key)} is still Terminating on a live node")

    def record(self, quiet_seconds: float) -> list[Json]:
        self.start_workloads()
        self.tighten()
        before = dump_each(self.api)
        cases = [Case(plan, before[plan.name], *clusters.choose_action(plan, self.pods_in(plan))) for plan in self.plans]
        # A failure takes a minute to be noticed, so those go first.
        for case in sorted(cases, key=lambda each: each.plan.verb != "fail"):
            self.act(case)
            time.sleep(SECONDS_BETWEEN_CLUSTERS)
        self.say("every action has begun")
        pause = wait_for_rest(self.api, self.kubelets, quiet_seconds, self.dead_nodes_are_cleared)
        self.say(f"nothing has changed for {quiet_seconds:.0f} s; the longest pause before that was {pause:.0f} s")
        self.check_kubelets()
        after = dump_each(self.api)
        return [self.line_for(case, after[case.plan.name]) for case in cases]

    def line_for(self, case: Case, after: list[Json]) -> Json:
        # People dump their clusters both with and without custom resources.
        has_custom_resources = "operator" in case.plan.features and case.plan.chance.random() < 0.5
        items = case.dump if has_custom_resources else without_custom_resources(case.dump)
        return {"seed": case.plan.seed, "features": case.plan.features, "action": case.action, "manifest": case.manifest,
                **verdicts.judge(case.dump, after, self.dead_nodes, self.drain_error(case)),
                "dump": {"apiVersion": "v1", "kind": "List", "items": items}}


@contextlib.contextmanager
def real_kubernetes() -> Iterator[Api]:
    with ControlPlane() as plane:
        api = Api(plane)
        for obj in [*DEFINITIONS, *DRIVERS, make("scheduling.k8s.io/v1", "PriorityClass", PRIORITY_CLASS, value=1000)]:
            api.create(obj)
        wait_for("custom kinds", lambda: all(holds(plane.call("GET", path_of(each)), "Established") for each in DEFINITIONS))
        # Both periods are five minutes by default. They only say how soon something is looked at again.
        plane.start_controllers(",".join(["*", *(f"-{name}-controller" for name in IDLE_CONTROLLERS)]),
                                "--resource-quota-sync-period=20s")
        plane.start_scheduler("--pod-max-in-unschedulable-pods-duration=20s")
        try:
            yield api
        finally:
            api.closing.set()


def record(seeds: range, quiet_seconds: float) -> list[Json]:
    plans = [clusters.generate(seed) for seed in seeds]
    with real_kubernetes() as api:
        return Recorder(api, plans).record(quiet_seconds)
