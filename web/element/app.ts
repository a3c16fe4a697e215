import { render } from "lit/html.js";
import { download } from "../wasm.ts";
import { looksLikeManifests, takeFiles, takeText } from "./intake.ts";
import { begin, followLink } from "./sharing.ts";
import { frame, type Panels } from "./views/frame.ts";
import { EditorPanel } from "./views/editor.ts";
import { withMotion } from "./views/motion.ts";
import { Terminal } from "./views/terminal.ts";
import { Workbench } from "./workbench.ts";

const styles = new CSSStyleSheet();
styles.replaceSync(
  Object.values(import.meta.glob<string>("./styles/*.css", { query: "?inline", import: "default", eager: true })).join(
    "",
  ),
);

/** Brings a `<berth-sandbox>` to life. Its own content shows until there is something to put in its place. */
export async function mount(
  host: HTMLElement,
  root: ShadowRoot,
  wasm: ArrayBuffer,
  linkName: string,
): Promise<Workbench> {
  const [scenario, files] = await Promise.all([scenarioOf(host), clusterOf(host)]);
  const stage = document.createElement("div");
  const bench = new Workbench(host, linkName, wasm, files, () => {
    if (!stage.parentNode) root.replaceChildren(stage);
    withMotion(stage, () => render(frame(bench, panels), stage));
    panels.terminal.follow();
  });
  const panels: Panels = { terminal: new Terminal(bench), editor: new EditorPanel(bench, root) };
  stage.className = "stage";
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, styles];

  if (scenario.trim() !== "") bench.script = (await bench.session.ask("commands", { scenario })).commands;
  await begin(bench);
  listen(bench, stage);
  return bench;
}

async function scenarioOf(host: HTMLElement): Promise<string> {
  const src = host.getAttribute("src");
  return src === null ? dedent(host.querySelector("pre")?.textContent ?? "") : (await download(src)).text();
}

async function clusterOf(host: HTMLElement): Promise<File[]> {
  const src = host.getAttribute("cluster");
  return src === null ? [] : [new File([await (await download(src)).blob()], src)];
}

/** A `<pre>` may be indented along with the HTML around it. */
function dedent(text: string): string {
  const indent = /^[ \t]*(?=\S)/m.exec(text)?.[0] ?? "";
  return text.replaceAll(new RegExp(`^${indent}`, "gm"), "");
}

function listen(bench: Workbench, stage: HTMLElement): void {
  stage.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    stage.classList.add("dropping");
  });
  stage.addEventListener("dragleave", () => {
    stage.classList.remove("dropping");
  });
  stage.addEventListener(
    "drop",
    (event) => {
      stage.classList.remove("dropping");
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0) return;
      event.preventDefault();
      event.stopPropagation();
      bench.attempt(takeFiles(bench, files));
    },
    { capture: true },
  );

  // A paste with the focus on no field goes to the document's body, so it is caught there.
  document.addEventListener("paste", (event) => {
    const [target] = event.composedPath();
    const isOurs =
      bench.host.matches(":focus-within") || (bench.full && bench.host.isConnected && event.target === document.body);
    const isTyping = target instanceof Element && target.closest("input, .editor") !== null;
    const isContinuing = target instanceof HTMLTextAreaElement && target.value !== "";
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!isOurs || isTyping || isContinuing || !looksLikeManifests(text)) return;
    event.preventDefault();
    bench.attempt(takeText(bench, text));
  });
  addEventListener("hashchange", () => {
    if (bench.host.isConnected) bench.attempt(followLink(bench));
  });
}
