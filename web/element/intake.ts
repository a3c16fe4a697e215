// What comes in: pasted text and dropped files.
import { apply } from "./commands.ts";
import { textOf } from "./session/link.ts";
import { sizeOf } from "./session/session.ts";
import type { Workbench } from "./workbench.ts";

const mostBytes = 512 << 20;
/** Anything larger is taken for a dump without a look inside. */
const mostManifestBytes = 1 << 20;

/** Files with a Node in them become the cluster. Other manifests are applied to it, and scenarios are played. */
export async function takeFiles(bench: Workbench, files: File[]): Promise<void> {
  if (sizeOf(files) > mostBytes) {
    bench.tell({ tone: "error", text: bench.strings.dumpTooLarge });
    return;
  }
  if (sizeOf(files) > mostManifestBytes) return openCluster(bench, files, []);

  const manifests: { file: File; text: string }[] = [];
  const commands: string[] = [];
  let hasNodes = false;
  for (const file of files) {
    const text = await textOf(file);
    const { holds } = await bench.session.ask("check", { text });
    hasNodes ||= holds === "cluster";
    if (holds === "scenario") commands.push(...(await bench.session.ask("commands", { scenario: text })).commands);
    else manifests.push({ file, text });
  }
  if (hasNodes)
    return openCluster(
      bench,
      manifests.map(({ file }) => file),
      commands,
    );
  bench.show("terminal");
  await bench.run([...manifests.map(({ text }) => apply(text)), ...commands].join("\n"));
}

export async function takeText(bench: Workbench, text: string): Promise<void> {
  const { wrapped } = text.length > mostManifestBytes ? {} : await bench.session.ask("check", { text });
  if (wrapped !== undefined) {
    const act = () => {
      bench.tell();
      return takeText(bench, wrapped);
    };
    bench.tell({ tone: "warning", text: bench.strings.fragment, actions: [{ label: bench.strings.wrap, act }] });
    return;
  }
  return takeFiles(bench, [new File([text], "pasted.yaml")]);
}

/** Whether pasted text starts as YAML or JSON does, and as no command does. */
export function looksLikeManifests(text: string): boolean {
  const first = /^[^\S\n]*([^#\s].*)/m.exec(text)?.[1] ?? "";
  return /^(---|\{|[A-Za-z]+:(\s|$))/.test(first);
}

function openCluster(bench: Workbench, files: File[], commands: string[]): Promise<void> {
  return bench.replace({ files, commands }, bench.strings.opened(namesOf(files)));
}

export function namesOf(files: File[]): string {
  return files.map(({ name }) => name).join(", ");
}
