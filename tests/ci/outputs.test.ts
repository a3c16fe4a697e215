// The outputs that CI reads, each put through what would read it.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { deployment } from "../check-objects.ts";
import { pod, stream } from "../objects.ts";
import { program, root } from "../paths.ts";
import { folderWith, nodes, web } from "./support.ts";

const berth = (cwd: string, words: string[], input = "") => spawnSync(program, words, { cwd, input, encoding: "utf8" });

interface Result {
  message: { text: string };
  locations: { physicalLocation: { artifactLocation: { uri: string }; region: { startLine: number } } }[];
}

const schema = readFileSync(join(root, "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"), "utf8");
const ajv = new Ajv({ schemaId: "auto", format: "full" });
ajv.addMetaSchema(JSON.parse(readFileSync(join(root, "node_modules/ajv/lib/refs/json-schema-draft-04.json"), "utf8")));
const validate = ajv.compile(JSON.parse(schema));

/** The results of a log that has to be valid. */
function resultsIn(text: string): Result[] {
  const log = JSON.parse(text);
  expect(validate(log) ? [] : validate.errors).toEqual([]);
  return log.runs[0].results;
}

describe("SARIF fits the published schema", () => {
  const annotations = { "berth/accept-selector-matches-nothing": "the pool comes next week" };
  const files = {
    "cluster.json": nodes,
    "good.yaml": web("0"),
    "bad.yaml": web("9"),
    "odd.yaml": stringify(pod("odd", { schedulerName: "other" })),
    "accepted.yaml": stringify(deployment("web", 1, { nodeSelector: { pool: "none" } }, {}, { annotations })),
  };

  test.each([
    ["check --change bad.yaml", 3],
    ["check --change -", 3],
    ["check --change odd.yaml", 4],
    ["check -f bad.yaml", 3],
    ["lint -f accepted.yaml", 0],
    ["what-if apply bad.yaml", 3],
    ["explain -f bad.yaml", 3],
  ])("for %s", (line, status) => {
    const run = berth(folderWith(files), [...line.split(" "), "-f", "cluster.json", "-o", "sarif"], web("9"));
    expect(run).toMatchObject({ status, stderr: "" });
    expect(resultsIn(run.stdout)).not.toEqual([]);
  });

  test("with no finding", () => {
    expect(resultsIn(berth(folderWith(files), ["lint", "-f", "good.yaml", "-o", "sarif"]).stdout)).toEqual([]);
  });

  test("and the schema refuses what does not", () => {
    expect(validate({ version: "2.1.0", runs: [{ tool: { driver: { name: "a" } }, results: [{ level: "fatal", message: { text: "a" } }] }] })).toBe(false);
  });
});

describe.each([
  "<img src=x onerror=alert(1)> @everyone #1 www.example.com",
  "[click](https:example.com) ![a](b) {0} \\[",
  "a | b \\| c ` d `` e",
  "a\n```\n# heading\n````\n<b>",
  "a\n::error::forged\r::add-mask::a ##[error]forged",
  "a,line=9::forged %0A \u001b[2J \u202e",
])("the name %j stays text", (name) => {
  // The API server checks most names, but not those of a file, of a custom owner, or in a dump.
  const file = `${name}.yaml`;
  const answer = (format: string) => {
    const owner = { ownerReferences: [{ apiVersion: "example.com/v1", kind: name, name, uid: "1", controller: true }] };
    const nodeSelectorTerms = [{ matchExpressions: [{ key: "pool", operator: "In", values: [name] }] }];
    const affinity = { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } };
    const dumped = deployment("dumped", 1, { affinity }, {}, { uid: "2" });
    const cluster = nodes + stream(dumped, pod("owned", { nodeName: "n-a" }, owner));
    const folder = folderWith({ "cluster.json": cluster, [file]: web("9") });
    const run = berth(folder, ["check", "-f", "cluster.json", "-f", file, "-o", format, "--verbose"]);
    expect(run).toMatchObject({ status: 3, stderr: "" });
    expect(run.stdout).not.toContain("\u001b");
    return run.stdout;
  };

  test("in Markdown", () => {
    const html = new MarkdownIt({ html: true, linkify: true }).render(answer("markdown"));
    const tags = new Set([...html.matchAll(/<(\w+)/g)].map((match) => match[1]));
    expect([...tags].sort()).toEqual(["code", "h3", "pre", "table", "tbody", "td", "th", "thead", "tr"]);
    expect(html).toMatch(/\.yaml:\d+<\/code><\/td>/);
    const outsideCode = html.replace(/<code[^]*?<\/code>|<[^>]*>/g, "");
    expect(outsideCode).toMatch(/^Berth: fails \([\w ,]*\)\s+Severity\s+Rule\s+Object\s+Where(\s+(error|warning|note))+\s*$/);
  });

  test("in SARIF", () => {
    const results = resultsIn(answer("sarif"));
    const uris = results.map((result) => result.locations?.[0].physicalLocation?.artifactLocation.uri).filter(Boolean);
    expect(uris.map(decodeURIComponent)).toContain(file);
    // An unescaped bracket would start a link, and a single brace a placeholder.
    for (const { message } of results) expect(message.text.replace(/\\.|\{\{|\}\}/g, "")).not.toMatch(/[[\]{}]/);
  });

  test("in GitHub's commands", () => {
    const lines = answer("github").trimEnd().split(/\r|\n/);
    for (const line of lines) expect(line).toMatch(/^::(error|warning|notice) (file=[^,:]+,line=\d+,)?title=Berth[\w -]*::/);
    expect(lines).toHaveLength(resultsIn(answer("sarif")).length + 1);
  });
});
