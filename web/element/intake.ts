// What comes in as files. The core says what they hold.
import type { Contents } from "../protocol.ts";
import { versionToPlay } from "../versions.ts";
import { openDump, replace } from "./opening.ts";
import { namesOf, ownCopy, sizeOf, type Upload, uploadsOf } from "./session/files.ts";
import { inferred } from "./session/version.ts";
import { clusterName, clusterOfScenario } from "./sharing.ts";
import type { Workbench } from "./workbench.ts";

const mostBytes = 512 << 20;
/** Anything larger is taken for a dump, unless it starts as a scenario does. */
export const mostManifestBytes = 1 << 20;

type Examined = Upload & { contents: Contents };

/** Files with a Node in them become the cluster, and so does a scenario. Other manifests are applied to it. */
export async function takeFiles(bench: Workbench, picked: File[]): Promise<void> {
  if (sizeOf(picked) > mostBytes) {
    bench.tell({ tone: "error", text: (strings) => strings.dumpTooLarge });
    return;
  }
  const files = await Promise.all(picked.map(ownCopy));
  const examine = async (upload: Upload) => ({ ...upload, contents: await contentsOf(bench, upload) });
  const all = await Promise.all(uploadsOf(files).map(examine));
  const scenarios = all.flatMap(({ contents }) => (contents.holds === "scenario" ? [contents.text ?? ""] : []));
  const others = all.filter(({ contents }) => contents.holds !== "scenario");
  const isPartOfDump = ({ contents }: Examined) => contents.holds === "manifests" && contents.isPartOfDump;
  const isCluster =
    (bench.session.files.length > 0 && others.length > 0 && others.every(isPartOfDump)) ||
    others.some(({ contents }) => contents.holds === "cluster") ||
    sizeOf(others.map(({ bytes }) => bytes)) > mostManifestBytes;
  const [first] = scenarios;
  // A dump that comes without a scenario tells its own version, whatever the page's is.
  const dump = { files, steps: [], version: inferred };
  if (first === undefined) return isCluster ? openDump(bench, dump) : applyAll(bench, others);

  const commands = isCluster ? [] : commandsOf(others);
  for (const scenario of scenarios) commands.push(...(await bench.session.ask("commands", { scenario })).commands);
  const needed = clusterOfScenario(first);
  const present = needed === clusterName(bench.session.files) ? bench.session.files : [];
  const isScenario = (file: File) => all.some(({ bytes, contents }) => bytes === file && contents.holds === "scenario");
  const cluster = isCluster ? files.filter((file) => !isScenario(file)) : present;
  const version = versionToPlay(await bench.session.ask("versionOf", { scenario: first }), bench.givenVersion);
  const open = () => {
    const work = { files: cluster, steps: commands.map((command) => ({ command })), version };
    return replace(bench, work, "file", (strings) => strings.opened(namesOf(picked)));
  };
  if (needed === undefined || cluster.length > 0) return open();
  bench.tell({
    tone: "warning",
    text: (strings) => strings.scenarioNeeds(needed),
    actions: [{ label: (strings) => strings.playAnyway, act: open }],
  });
}

/** The worker that holds the present cluster is spared the bytes of a large dump. */
async function contentsOf({ session }: Workbench, { input, bytes }: Upload): Promise<Contents> {
  if (bytes.size > mostManifestBytes) {
    if (input.parts) return { holds: "cluster" };
    const start = await session.ask("examine", { ...input, isCut: true }, bytes.slice(0, mostManifestBytes));
    if (start.holds !== "scenario") return start;
  }
  return session.ask("examine", input, bytes);
}

function commandsOf(all: Examined[]): string[] {
  return all.flatMap(({ contents }) => (contents.holds === "manifests" ? contents.commands : []));
}

async function applyAll(bench: Workbench, all: Examined[]): Promise<void> {
  const refused: Examined[] = [];
  const applied = all.filter(({ contents }) => contents.holds === "manifests");
  const empty = all.filter((each) => !applied.includes(each));
  bench.tell();
  for (const each of applied) {
    bench.show("terminal");
    const { status } = await bench.run(commandsOf([each]).join("\n"));
    if (status !== 0) refused.push(each);
  }
  // A command has put up an offer, such as to replace a pod.
  if (bench.notice) return;

  const names = (some: Examined[]) => some.map(({ input }) => input.name).join(", ");
  const detail = empty.flatMap(({ contents }) => (contents.holds === "nothing" ? contents.notes : [])).join("\n");
  if (refused.length > 0) bench.tell({ tone: "error", text: (strings) => strings.notApplied(names(refused)), detail });
  else if (empty.length > 0) tellNothingIn(bench, names(empty), detail);
  else if (applied.length > 0) bench.tell({ tone: "info", text: (strings) => strings.applied(names(applied)) });
}

export function tellNothingIn(bench: Workbench, names: string, detail?: string): void {
  bench.tell({ tone: "warning", text: (strings) => strings.nothingIn(names), detail });
}
