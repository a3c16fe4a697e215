import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { program, root } from "../paths.ts";
import { eventually, Host, runAgent, startAgent } from "./agent.ts";
import type { Json } from "./server.ts";

const Mi = 2 ** 20;

function look(config: string, ...flags: string[]) {
  const { stdout, status } = runAgent("--once", "-o", "json", "--config", config, ...flags);
  const answer = JSON.parse(stdout);
  const signal = (name: string) => answer.signals.find((each: Json) => each.signal === name);
  return { ...answer, status, signal, keys: answer.taints.map((taint: Json) => taint.key) };
}

describe("readings", () => {
  test("active page cache is used memory to the kubelet, and free to meminfo.available", () => {
    const { signal, status } = look(new Host().configure());
    expect(signal("memory.available")).toMatchObject({ amount: (8192 - 1024 - 512) * Mi, capacity: 8192 * Mi });
    expect(signal("meminfo.available").amount).toBe((8192 - 1024) * Mi);
    expect(signal("pid.available")).toMatchObject({ amount: 900, capacity: 1000 });
    expect(status).toBe(0);
  });

  test.each([
    { version: 1, memory: "memory/pods", pids: "pids/pods", usage: "usage_in_bytes", limit: "limit_in_bytes", stat: "inactive_file 1\ntotal_inactive_file" },
    { version: 2, memory: "pods", pids: "pods", usage: "current", limit: "max", stat: "active_file 1\ninactive_file" },
  ])("a cgroup of version $version gives its limit less its working set", (layout) => {
    const host = new Host();
    const write = (path: string, text: string | number) => host.write(`sys/fs/cgroup/${path}`, `${text}\n`);
    if (layout.version === 2) write("cgroup.controllers", "memory pids");
    write(`${layout.memory}/memory.${layout.usage}`, 1000 * Mi);
    write(`${layout.memory}/memory.${layout.limit}`, 1024 * Mi);
    write(`${layout.memory}/memory.stat`, `${layout.stat} ${50 * Mi}`);
    write(`${layout.pids}/pids.max`, "max");
    write(`${layout.pids}/pids.current`, 30);
    const { signal, keys, status } = look(host.configure({ cgroup: "/pods" }));
    expect(signal("memory.available")).toMatchObject({ amount: 74 * Mi, capacity: 1024 * Mi });
    expect(signal("pid.available")).toMatchObject({ amount: 970, capacity: 1000 });
    expect([keys, status]).toEqual([["node.kubernetes.io/memory-pressure"], 3]);
  });

  test("the text names the crossed threshold, the unreadable file and the taints", () => {
    const host = new Host();
    host.useMemory(7650);
    const thresholds = "--eviction-hard=memory.available<100Mi,nodefs.available<1";
    const { stdout } = runAgent("--once", "--config", host.configure({ rootDir: "gone" }), thresholds);
    expect(stdout).toMatch(/memory.available +30.0Mi of 8.0Gi \(0%\) +<100Mi CROSSED/);
    expect(stdout).toMatch(/DiskPressure +Unknown +cannot read nodefs.available: .*gone: No such file/);
    expect(stdout).toContain("Taints of h1: node.kubernetes.io/memory-pressure:NoSchedule, berth/unreadable:NoSchedule");
  });

  test("a dry run logs what it would do, and serves metrics", async () => {
    const host = new Host();
    const config = host.configure({ besideKubelet: true, evictionHard: { "io.stall": "40%" } });
    const agent = startAgent("--config", config, "--dry-run", "--metrics-listen", "127.0.0.1:0");
    await eventually(agent.log).toContain("the taints would be none");
    host.stall("io", 9);
    await eventually(agent.log).toContain("the taints would be berth/io-pressure:PreferNoSchedule");
    const metrics = await agent.metrics();
    expect(metrics).toContain('berth_agent_pressure{condition="BerthIOPressure"} 1\n');
    expect(metrics).toContain('berth_agent_reading{signal="pid.available"} 900\n');
    expect(await agent.stop("SIGTERM")).toBe(0);
  });

  test("beside a kubelet, a warning stays until the reading is well clear of its threshold", async () => {
    const host = new Host();
    host.useMemory(7650);
    const agent = startAgent("--config", host.configure(), "--beside-kubelet", "--dry-run", "--metrics-listen", "127.0.0.1:0");
    await eventually(agent.log).toContain("BerthMemoryPressure is True");
    host.useMemory(7550);
    await eventually(agent.metrics).toContain(`berth_agent_reading{signal="memory.available"} ${130 * Mi}\n`);
    expect(agent.log()).not.toContain("BerthMemoryPressure is False");
    host.useMemory(7400);
    await eventually(agent.log).toContain("BerthMemoryPressure is False");
  });
});

describe("what a kubelet sees", () => {
  const kubeletFile = (host: Host, fields: Json) =>
    host.write("kubelet.json", JSON.stringify({ apiVersion: "kubelet.config.k8s.io/v1beta1", kind: "KubeletConfiguration", ...fields }));
  const thresholdsOf = (host: Host, config: string, ...flags: string[]): string[] =>
    look(config, "--host-root", host.root, ...flags).signals.flatMap((signal: Json) => signal.thresholds.map((each: Json) => each.threshold));

  test.each([
    { cgroup: "kubepods.slice", fields: {} },
    { cgroup: "kubepods", fields: {} },
    { cgroup: "elsewhere/pods", fields: { podsCgroup: "/elsewhere/pods" } },
  ])("the pods' cgroup $cgroup fills while the host looks fine", ({ cgroup, fields }) => {
    const host = new Host();
    const files = { "memory.max": 4096 * Mi, "memory.current": 4090 * Mi, "memory.stat": `inactive_file ${10 * Mi}` };
    host.write("sys/fs/cgroup/cgroup.controllers", "memory\n");
    for (const [name, text] of Object.entries(files)) host.write(`sys/fs/cgroup/${cgroup}/${name}`, `${text}\n`);
    const { signal, keys } = look(host.configure({ besideKubelet: true, ...fields }));
    expect(signal("allocatableMemory.available")).toMatchObject({ amount: 16 * Mi, capacity: 4096 * Mi });
    expect(keys).toEqual(["berth/memory-pressure"]);
    expect(look(host.configure(fields)).keys).toEqual([]);
  });

  test("mergeDefaultEvictionSettings keeps the defaults that are not named, and containerfs is accepted", () => {
    const host = new Host();
    const evictionHard = { "nodefs.available": "1%", "imagefs.available": "0%", "containerfs.available": "10%" };
    expect(thresholdsOf(host, kubeletFile(host, { evictionHard }))).toEqual(["nodefs.available<1%"]);
    expect(thresholdsOf(host, kubeletFile(host, { evictionHard, mergeDefaultEvictionSettings: true }))).toEqual([
      "memory.available<100Mi", "nodefs.available<1%", "nodefs.inodesFree<5%", "imagefs.inodesFree<5%",
    ]);
  });

  test.each([
    [{}, ["memory.available<300Mi", "allocatableMemory.available<300Mi", "nodefs.available<15%", "imagefs.available<15%", "io.stall>40%"]],
    [{ evictionHard: { "memory.available": "1Gi", "pid.available": "1000" } }, ["allocatableMemory.available<1536Mi", "pid.available<1500"]],
    [{ evictionHard: { "nodefs.available": "20%" } }, ["nodefs.available<25%"]],
    [{ imageGCHighThresholdPercent: 70 }, ["nodefs.available<15%", "imagefs.available<20%"]],
    [{ imageGCHighThresholdPercent: 92, evictionHard: { "nodefs.available": "5%" } }, ["nodefs.available<8%", "imagefs.available<8%"]],
    [{ evictionSoft: { "memory.available": "2Gi" }, evictionSoftGracePeriod: { "memory.available": "1m" } }, ["memory.available<3Gi"]],
  ])("beside a kubelet with %j, the warnings come first", (fields, expected) => {
    const host = new Host();
    expect(thresholdsOf(host, kubeletFile(host, fields), "--beside-kubelet")).toEqual(expect.arrayContaining(expected));
  });

  test("no default warns of a throttled pod, of images that are not yet collected, or of a kernel without stall time", () => {
    const host = new Host();
    const config = host.configure({ besideKubelet: true, evictionHard: null });
    const usual = thresholdsOf(host, config);
    expect(usual.filter((each) => /fs.available|stall/.test(each))).toEqual(["nodefs.available<15%", "imagefs.available<15%", "memory.stall>10%", "io.stall>40%"]);
    rmSync(join(host.root, "proc/pressure"), { recursive: true });
    expect(thresholdsOf(host, config)).toEqual(usual.filter((each) => !each.includes("stall")));
  });

  test.each([
    ["etc/containerd/config.toml", 'version = 2\n# root = "/old"\nroot = "/data/images" # moved\n', "data/images"],
    ["etc/containerd/config.toml", "version = 2\n", "var/lib/containerd"],
    ["etc/containers/storage.conf", "[storage]\nrunroot = '/run/x'\ngraphroot = '/data/crio'\n", "data/crio"],
  ])("the images' disk is found from %s: %j", (file, text, folder) => {
    const host = new Host();
    host.write(file, text);
    host.write(`${folder}/layer`, "");
    expect(look(host.configure({ besideKubelet: true })).imageDir).toBe(join(host.root, folder));
    expect(look(host.configure({ besideKubelet: true }), "--image-dir", "/dev/shm").imageDir).toBe("/dev/shm");
  });
});

describe("settings", () => {
  test.each([
    ["--eviction-hard", "memory.availble<1Gi", "Did you mean memory.available?"],
    ["--eviction-hard", "memory.available<1GB", "neither a quantity"],
    ["--eviction-pressure-transition-period", "5", "not a duration"],
    ["--node-labels", "node-role.kubernetes.io/worker=", "is reserved"],
    ["--node-labels", "disk", "is not KEY=VALUE"],
    ["--register-with-taints", "gpu=yes", "must end in :NoSchedule"],
    ["--system-reserved", "ram=1Gi", "is not cpu, memory"],
    ["--max-pods", "many", "is not a number"],
    ["--hostname-override", "a/b", "is invalid"],
    ["--metrics-listen", "0.0.0.0:9745", "without authentication"],
    ["--taint-effect", "NoExecute", "is not PreferNoSchedule or NoSchedule"],
    ["--node-ip", "192.0.2.1,192.0.2.2", "one of IPv4 and one of IPv6"],
    ["--node-ip", "0.0.0.0,2001:db8::1", "one of IPv4 and one of IPv6"],
    ["--cgroup", "pods", "is not a cgroup's path"],
  ])("%s %s is refused by name", (flag, value, cause) => {
    const { status, stderr } = runAgent("--check", flag, value);
    expect(stderr).toContain(`berth: ${flag}: `);
    expect(stderr).toContain(cause);
    expect(status).toBe(2);
  });

  test.each([
    ["evictionHrad: {}", "3: evictionHrad: unknown field\n  Did you mean evictionHard?"],
    ["evictionHard: {nodefs.available: 110%}", '3: evictionHard: nodefs.available: "110%" is more than 100%'],
    ["evictionHard: memory.available<1Gi", "3: evictionHard: must be a map"],
    ["maxPods: lots", "3: maxPods: must be a whole number"],
    ["registerWithTaints:\n- {key: a, efect: NoSchedule}", "4: registerWithTaints[0].efect: unknown field"],
  ])("a file with %j is refused by line", (text, message) => {
    const file = new Host().write("agent.yaml", `apiVersion: berth/v1\nkind: AgentConfiguration\n${text}\n`);
    expect(runAgent("--check", "--config", file)).toMatchObject({ status: 1, stderr: expect.stringContaining(`${file}:${message}`) });
  });

  test("a file of another version, an empty one and a missing one are refused", () => {
    const host = new Host();
    const file = host.configure({ apiVersion: "berth/v2" });
    expect(runAgent("--check", "--config", file).stderr).toContain(`${file}:2: apiVersion: must be berth/v1`);
    host.write("agent.json", "");
    expect(runAgent("--check", "--config", file).stderr).toContain(`${file}: kind: must be AgentConfiguration`);
    rmSync(file);
    expect(runAgent("--check", "--config", file).stderr).toBe(`berth: ${file}: No such file or directory\n`);
  });

  test("a kubelet's own file is read, with a BOM and CRLF, and a flag wins over it", () => {
    const host = new Host();
    const lines = ["\ufeffapiVersion: kubelet.config.k8s.io/v1beta1", "kind: KubeletConfiguration", "cgroupDriver: systemd", "evictionHard:", "  memory.available: 7Gi", ""];
    const file = host.write("kubelet.yaml", lines.join("\r\n"));
    expect(look(file, "--host-root", host.root)).toMatchObject({
      keys: ["node.kubernetes.io/memory-pressure"],
      notes: [`${file}: ignoring cgroupDriver.`],
    });
    expect(look(file, "--eviction-hard=", "--host-root", host.root).keys).toEqual([]);
  });
});

describe("what is shipped", () => {
  const shipped = (name: string) => join(root, "agent/packaging", name);
  const complete = (...words: string[]) => execFileSync(program, ["__complete", ...words], { encoding: "utf8" }).trim().split("\n");

  test("the sample settings are valid, as they are and with every example turned on", () => {
    const sample = readFileSync(shipped("agent.yaml"), "utf8");
    for (const text of [sample, sample.replaceAll(/^#(?=\w| {2})/gm, "")]) {
      expect(runAgent("--check", "--config", new Host().write("agent.yaml", text))).toMatchObject({ status: 0, stderr: "" });
    }
  });

  test("the man page has every command, and the manual every flag of the agent", () => {
    const man = readFileSync(shipped("berth.1"), "utf8").replaceAll("\\-", "-");
    for (const command of complete("")) expect(man).toMatch(new RegExp(`^\\.BI? "?${command}\\b`, "m"));
    const manual = readFileSync(join(root, "docs/agent-reference.md"), "utf8");
    expect(complete("agent", "--").filter((flag) => !manual.includes(flag))).toEqual(["--help", "--output"]);
  });
});
