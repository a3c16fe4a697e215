// A small cluster in three zones, and what tests of `berth check` put on it.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./host/server.ts";
import { container, node, object, stream } from "./objects.ts";
import { program } from "./paths.ts";

export const zonalNodes = ["a", "b", "c"].map((zone) => node(`n-${zone}`, { "topology.kubernetes.io/zone": zone }));

export function deployment(name: string, replicas: number, podSpec = {}, more = {}, metadata = {}) {
  const template = { metadata: { labels: { app: name } }, spec: { containers: [container("main", "500m")], ...podSpec } };
  return object("apps/v1", "Deployment", name, { spec: { replicas, selector: { matchLabels: { app: name } }, template, ...more } }, metadata);
}

export const budget = (app: string, bound: object, metadata = {}) =>
  object("policy/v1", "PodDisruptionBudget", app, { spec: { selector: { matchLabels: { app } }, ...bound } }, metadata);

export const oneToANode = (app: string) => ({
  affinity: {
    podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [{ labelSelector: { matchLabels: { app } }, topologyKey: "kubernetes.io/hostname" }],
    },
  },
});

/** A folder of files, in which to run `berth`. An array is written as JSON, one member to a line. */
export function folderOf(files: Record<string, string | object[]>) {
  const cwd = scratch();
  const write = (name: string, content: string | object[]) =>
    writeFileSync(join(cwd, name), typeof content === "string" ? content : content.map((each) => JSON.stringify(each, null, 1)).join("\n"));
  for (const [name, content] of Object.entries({ "nodes.json": stream(...zonalNodes), ...files })) write(name, content);
  const run = (line: string) => spawnSync(program, line.split(" "), { cwd, encoding: "utf8", env: { HOME: cwd } });
  const ask = (line: string) => {
    const { status, stdout, stderr } = run(`${line} -o json`);
    if (stderr) throw new Error(stderr);
    return { ...JSON.parse(stdout), status };
  };
  return { cwd, write, run, ask };
}

/** Each finding as "severity rule object". */
export const brief = (answer) => answer.findings.map(({ severity, rule, object }) => `${severity} ${rule} ${object}`);
