#!/usr/bin/env python3
"""Runs the fuzz targets one at a time, from seeds that are made of the tests' own inputs.

    run.py SECONDS [TARGET...]

Corpora, logs and findings stay in build/fuzz/runs/. To replay a finding: BERTH_FUZZ=TARGET build/fuzz/fuzz FILE
"""

import gzip
import io
import json
import os
import re
import subprocess
import sys
import tarfile
import time
import zipfile
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
BUILD = TESTS.parent / "build" / "fuzz"


def manifests():
    cases = gzip.decompress((TESTS / "decisions/decisions.jsonl.gz").read_bytes()).splitlines()[::20]
    objects = [json.dumps({"kind": "List", "items": json.loads(case)["objects"][-3:]}) for case in cases]
    documents = [text for file in ("admission/cases.yaml", "describe/objects.yaml") for text in (TESTS / file).read_text().split("\n---\n")]
    return [*objects, *documents, *(file.read_bytes() for file in (TESTS / "inputs").glob("*.yaml"))]


def shell():
    commands = {line for file in TESTS.glob("scenarios/*/*.txt") for line in re.findall(r"^\$ (.*)", file.read_text(), re.MULTILINE)}
    return ["cat <<EOF | grep -E 'a|b*' > f\n$(echo \"${A}\")\nEOF\n", *sorted(commands)]


def archives():
    text = b"apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n"
    tar, zipped = io.BytesIO(), io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w") as archive:
        entry = tarfile.TarInfo("a/b.yaml")
        entry.size = len(text)
        archive.addfile(entry, io.BytesIO(text))
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a/b.yaml", text)
    return [gzip.compress(text), tar.getvalue()[:2048], gzip.compress(tar.getvalue()), zipped.getvalue()]


SEEDS = {
    "manifests": manifests,
    "quantities": lambda: ["100m", "1.5Gi", "-1e3", "+.5E", "9223372036854775807", "1E-9", "8Ei"],
    "selectors": lambda: ["app=web,tier!=db,zone in (a,b),!gpu,cores>4", "app in (web),a.b/c notin (),d==e,f<1"],
    "patches": lambda: map(json.dumps, [
        [{"op": op, "path": "/spec/containers/1/args/0", "from": "/metadata/labels", "value": "x"}
         for op in ("test", "add", "replace", "copy", "move", "remove")],
        {"metadata": {"labels": {"app": None}, "$deleteFromPrimitiveList/finalizers": ["a"]},
         "spec": {"$setElementOrder/containers": [{"name": "b"}, {"name": "a"}], "containers": [{"name": "a", "$patch": "delete"}],
                  "volumes": [{"name": "v", "$retainKeys": ["name", "nfs"], "nfs": {"$patch": "replace"}}]}}]),
    "protobuf": lambda: [bytes.fromhex(each["body"]) for each in json.loads((TESTS / "unit/api/data/kubectl_protobuf.json").read_text())],
    "jsonpath": lambda: ['{range .spec.containers[*]}{.name}{"\\n"}{end}', '.spec.containers[?(@.name=="a")].ports[0:1:1]', "{..name}",
                         "metadata['name','labels']", ".spec.containers[-1,0].*"],
    "shell": shell,
    "thresholds": lambda: ["memory.available<100Mi,nodefs.available<10%\npid.available<1k\npid.available=1m30s\nnodefs.available=5.5%\n5m"],
    "cel": lambda: ['cel.bind(g, device.attributes["gpu.example.com"], g.index % 2 == 0 && g.?link.orValue("a").matches(r"^\\w+$"))',
                    'device.capacity["gpu.example.com"].memory.add(1).compareTo(quantity("40Gi")) >= 0 || has(device.attributes.a.b)',
                    '"a-b".split("-").map(x, x + "c").exists_one(x, x in ["ac"]) ? semver("1.0.0-a.1").isLessThan(semver("1.0.0")) : !true'],
    "policies": lambda: ["warning,outage>1m30s", "apiVersion: berth/v1\nkind: Baseline\naccepted:\n- {rule: a, object: b, reason: c}\n"],
    "pastes": lambda: [file.read_bytes() for file in (TESTS / "unit/page/pastes").glob("*.txt")],
    "json": lambda: ['{"a": [1, -2.5e3, true, null, {}], "b": "\\u00e9\\ud83d\\ude00\\n", "a": 9223372036854775808}'],
    "go-templates": lambda: ['{{range $i, $c := .spec.containers}}{{if eq $c.name "a"}}{{printf "%s %d\\n" .name $i}}{{else}}{{continue}}{{end}}{{end}}',
                             '{{with index .spec.volumes 0 | len}}{{- . -}}{{end}}{{slice .metadata.name 1 2}}{{and 1 (not .x)}}'],
    "archives": archives,
    "words": lambda: ["2026-01-31T10:00:00.5+01:00", "-1h2m3.5s", "*/5 0-3 1,15 jan-mar MON", "@every 90s", "a=b:NoSchedule c:NoExecute- d-"],
    "requests": lambda: [
        "GET /api/v1/nodes a=b metadata.name!=c", "DELETE /api/v1/nodes/node-1\n{gracePeriodSeconds: 0}",
        "PATCH /api/v1/nodes/node-1/status\n{status: {allocatable: {cpu: 1}}}", "GET /openapi/v3/apis/apps/v1",
        "POST /api/v1/namespaces/default/pods\n{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}]}}"],
    "configurations": lambda: ["""apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
- plugins: {score: {disabled: [{name: "*"}], enabled: [{name: NodeResourcesFit, weight: 2}]}}
  pluginConfig:
  - name: NodeResourcesFit
    args: {scoringStrategy: {type: RequestedToCapacityRatio, requestedToCapacityRatio: {shape: [{utilization: 0, score: 10}]}}}
"""],
    "autoscaler-status": lambda: ["nodeGroups:\n- name: a\n  health: {minSize: 1, maxSize: 3}\n",
                                  "NodeGroups:\n  Name:        a\n  Health:      Healthy (cloudProviderTarget=2 (minSize=1, maxSize=3))\n"],
    "scenarios": lambda: [file.read_bytes() for file in sorted(TESTS.glob("scenarios/*/*.txt"))[::10]],
    "charts": lambda: ["""{{- define "a.labels" -}}\napp: {{ .Values.name | quote }}\n{{- end }}\nkind: Pod\nmetadata:\n  labels:
    {{- include "a.labels" . | nindent 4 }}\n{{- range $c := .Values.containers }}\n- name: {{ $c.name }}\n{{- with .b }}\n  c: {{ toYaml . }}
{{- end }}\n{{- end }}\n---\n"""],
    "proxies": lambda: ["http://a:b@proxy:3128\nHTTP/1.1 200 OK\r\n\r\n", "socks5://a:b@proxy\n\5\2\1\0\5\0\0\1\0\0\0\0\0\0"],
    "kubeconfig": lambda: ["""current-context: a
contexts: [{name: a, context: {cluster: a, user: a, namespace: b}}]
clusters: [{name: a, cluster: {server: "https://[::1]:6443/a/", certificate-authority-data: YQ==, tls-server-name: a}}]
users: [{name: a, user: {tokenFile: a, client-key-data: YWI=,
  exec: {command: ./a, apiVersion: a, args: [a], env: [{name: a, value: b}], provideClusterInfo: true}}}]
"""],
}


def fuzz(target, seconds):
    folder = BUILD / "runs" / target
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS[target]()):
        (folder / "corpus" / f"seed-{number}").write_bytes(seed if isinstance(seed, bytes) else seed.encode())
    began = time.monotonic()
    with (folder / "log").open("w") as log:
        command = [BUILD / "fuzz", "corpus", f"-max_total_time={seconds}", "-max_len=4096", "-timeout=120", "-print_final_stats=1"]
        process = subprocess.Popen(command, cwd=folder, env={**os.environ, "BERTH_FUZZ": target}, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
    inputs = re.search(r"number_of_executed_units: (\d+)", (folder / "log").read_text(errors="replace"))
    print(f"{target}: {inputs[1] if inputs else 'no'} inputs in {time.monotonic() - began:.0f} s ({usage.ru_utime + usage.ru_stime:.0f} s of CPU):",
          f"FAILED, see {folder}/log" if status else "nothing found", flush=True)
    return status == 0


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(SEEDS):
        sys.exit(f"{__doc__}\nThe targets are {', '.join(SEEDS)}.")
    passed = [fuzz(target, sys.argv[1]) for target in sys.argv[2:] or SEEDS]
    sys.exit(int(not all(passed)))
