#!/usr/bin/env python3
"""Writes random cases as generate.py does, in the corners that it leaves out.

    generate_corners.py SEED COUNT | record.py > cases.jsonl
"""

import json
import sys
from collections.abc import Iterator
from typing import Any

from generate import DRIVER, HOST, ZONE, Case, resource

Json = dict[str, Any]
REQUIRED, PREFERRED = "requiredDuringSchedulingIgnoredDuringExecution", "preferredDuringSchedulingIgnoredDuringExecution"


class Corner(Case):
    def profile(self, plugins: Json | None = None, **arguments: Json) -> None:
        profile = {"plugins": plugins or {}, "pluginConfig": [{"name": name, "args": args} for name, args in arguments.items()]}
        self.extras["config"] = {"apiVersion": "kubescheduler.config.k8s.io/v1", "kind": "KubeSchedulerConfiguration", "profiles": [profile]}

    def owner(self) -> None:
        kind, labels = self.choice(["ReplicaSet", "StatefulSet", "ReplicationController"]), {"app": "web"}
        version = "v1" if kind == "ReplicationController" else "apps/v1"
        template = {"metadata": {"labels": labels}, "spec": {"containers": [self.container("main")]}}
        selector = labels if version == "v1" else {"matchLabels": labels}
        self.others.append(resource(version, kind, "web", spec={"replicas": 0, "selector": selector, "template": template}))
        self.incoming["metadata"]["labels"].update(labels)
        self.incoming["metadata"]["ownerReferences"] = [{"apiVersion": version, "kind": kind, "name": "web", "uid": "1", "controller": True}]
        self.placed += [self.running_pod(f"s{index}", 30 + index) for index in range(2 * len(self.nodes))]
        if self.chance(0.3):
            self.others.append(resource("v1", "Service", "front", spec={"selector": {"tier": "front"}, "ports": [{"port": 80}]}))
        if self.chance(0.4):
            rules = [{"maxSkew": self.randint(1, 2), "topologyKey": key, "whenUnsatisfiable": self.choice(["DoNotSchedule", "ScheduleAnyway"])}
                     for key in self.some([HOST, ZONE, "rack"])]
            self.profile(PodTopologySpread={"defaultingType": "List", "defaultConstraints": rules})

    def limit_range(self) -> None:
        limits = {"type": "Container", **self.labels({"default": [{"cpu": "5", "memory": "2Gi"}], "defaultRequest": [{"cpu": "700m"}]}, 0.7)}
        self.others.append(resource("v1", "LimitRange", "sizes", spec={"limits": [limits]}))

    def runtime_class(self) -> None:
        self.taints()
        scheduling = {"nodeSelector": {"rack": "r1"}, "tolerations": [{"key": "gpu", "operator": "Exists"}]}
        self.others.append(resource("node.k8s.io/v1", "RuntimeClass", "vm", handler="vm", scheduling=scheduling))
        self.spec["runtimeClassName"] = "vm"

    def pod_level(self) -> None:
        for pod in [*self.placed, self.incoming]:
            pod["spec"]["containers"].append(self.container("second"))
            if self.chance(0.6):
                pod["spec"]["resources"] = {self.choice(["requests", "limits"]): self.labels({"cpu": ["1", "2"], "memory": ["2Gi"]}, 0.6)}

    def sidecar_ports(self) -> None:
        for pod in [*self.placed, self.incoming]:
            sidecar = {"restartPolicy": "Always"} if self.chance(0.6) else {}
            pod["spec"]["initContainers"] = [{**self.container("side"), **sidecar, "ports": [{"containerPort": 80, "hostPort": 80}]}]

    def odd_bounds(self) -> None:
        term = {"matchExpressions": [{"key": "cores", "operator": self.choice(["Gt", "Lt"]), "values": [self.choice(["many", "08", "1.5"])]}]}
        names = {"matchFields": [{"key": "metadata.name", "operator": "In", "values": [name]} for name in self.some(["n1", "n2", "gone"])]}
        self.spec["affinity"] = {"nodeAffinity": self.choice([{REQUIRED: {"nodeSelectorTerms": [term, self.node_term()]}},
                                                              {REQUIRED: {"nodeSelectorTerms": [names]}},
                                                              {PREFERRED: [{"weight": 5, "preference": term}]}])}

    def plugins(self) -> None:
        for feature in self.sample([self.resources, self.taints, self.node_affinity, self.pod_affinity], 2):
            feature()
        names = lambda *choices: [{"name": name} for name in self.some(choices)]
        plugins = self.labels({"filter": [{"disabled": names("TaintToleration", "NodeAffinity", "NodeResourcesFit")},
                                          {"enabled": names("InterPodAffinity", "NodeResourcesFit")}],
                               "multiPoint": [{"enabled": names("TaintToleration", "NodeAffinity")}, {"disabled": names("DynamicResources", "DefaultPreemption")}],
                               "score": [{"disabled": [{"name": "*"}], "enabled": names("NodeResourcesFit", "TaintToleration")}]}, 0.5)
        added = {REQUIRED: {"nodeSelectorTerms": [self.node_term()]}} if self.chance(0.5) else {PREFERRED: [{"weight": 30, "preference": self.node_term()}]}
        arguments = {"NodeAffinity": [{"addedAffinity": added}],
                     "NodeResourcesFit": [{"ignoredResourceGroups": ["example.com"]}, {"ignoredResources": ["example.com/gpu"]}],
                     "InterPodAffinity": [{"ignorePreferredTermsOfExistingPods": True}],
                     "NodeResourcesBalancedAllocation": [{"resources": [{"name": name, "weight": 1} for name in ("cpu", "memory", "ephemeral-storage", "example.com/gpu")]}]}
        self.profile(plugins, **self.labels(arguments, 0.5))

    def storage(self) -> None:
        zones = {"allowedTopologies": [{"matchLabelExpressions": [{"key": ZONE, "values": self.some("abc")}]}]} if self.chance(0.6) else {}
        provisioner, mode = self.choice([DRIVER, "kubernetes.io/no-provisioner"]), self.choice(["WaitForFirstConsumer"] * 4 + ["Immediate"])
        self.others.append(resource("storage.k8s.io/v1", "StorageClass", "fast", provisioner=provisioner, volumeBindingMode=mode, **zones))
        for index in range(self.randint(0, 3) if mode != "Immediate" else 0):
            term = {"matchExpressions": [{"key": HOST, "operator": "In", "values": self.some([node["metadata"]["name"] for node in self.nodes])}]}
            self.volume(f"pv{index}", self.choice(["ReadWriteOnce", "ReadWriteOnce", "ReadOnlyMany"]), storage_class="fast")["spec"]["nodeAffinity"] = {
                "required": {"nodeSelectorTerms": [term]}}
        for name in self.some(["data", "logs"]):
            self.claim([self.incoming], name, storage_class="fast")
        for node in self.some(self.nodes, 3):
            name = node["metadata"]["name"]
            self.others.append(resource("storage.k8s.io/v1", "CSINode", name, spec={"drivers": [{"name": DRIVER, "nodeID": name, "allocatable": {"count": 1}}]}))

    def cloud_disks(self) -> None:
        for pod in [*self.placed, self.incoming]:
            disks = [{"awsElasticBlockStore": {"volumeID": self.choice(["vol-1", "vol-2", "vol-3"]), "readOnly": self.chance(0.5)}},
                     {"gcePersistentDisk": {"pdName": self.choice("ab"), "readOnly": self.chance(0.5)}}]
            pod["spec"]["volumes"] = [{"name": "disk", **self.choice(disks)}]
        for node in self.nodes:
            name = node["metadata"]["name"]
            drivers = [{"name": driver, "nodeID": name, "allocatable": {"count": 1}} for driver in ("ebs.csi.aws.com", "pd.csi.storage.gke.io")]
            self.others.append(resource("storage.k8s.io/v1", "CSINode", name, spec={"drivers": drivers}))
            if self.chance(0.7):
                self.others[-1]["metadata"]["annotations"] = {"storage.alpha.kubernetes.io/migrated-plugins": "kubernetes.io/aws-ebs,kubernetes.io/gce-pd"}

    def preempt_by_rule(self) -> None:
        self.choice([self.spread, self.pod_affinity, self.ports])()
        self.preemption()
        self.spec["containers"][0]["resources"] = {"requests": {"cpu": self.choice(["10m", "1", "3"])}}
        for rule in self.spec.get("topologySpreadConstraints", []):
            rule["whenUnsatisfiable"] = "DoNotSchedule"
        if self.chance(0.5):
            self.spec.setdefault("affinity", {})["podAntiAffinity"] = {REQUIRED: [{"topologyKey": HOST, "labelSelector": self.selector()}]}


CORNERS = ["owner", "limit_range", "runtime_class", "pod_level", "sidecar_ports", "odd_bounds", "plugins", "plugins", "storage", "cloud_disks",
           "preempt_by_rule", "preempt_by_rule"]


def cases(seed: str, count: int) -> Iterator[Json]:
    for index in range(count):
        corner = CORNERS[index % len(CORNERS)]
        yield {"name": f"{corner.replace('_', '-')}-{index}", **Corner(f"{seed}/{index}").build([corner])}


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    for each in cases(sys.argv[1], int(sys.argv[2])):
        print(json.dumps(each, separators=(",", ":")))
