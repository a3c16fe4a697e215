import { render } from "lit/html.js";
import type { BerthSandboxElement, Step as PageStep } from "../package/element.d.ts";
import { checkVersion } from "../versions.ts";
import { download } from "../wasm.ts";
import { begin } from "./arrival.ts";
import { offerFrom } from "./editor/editing.ts";
import { openForPage } from "./opening.ts";
import { publicly, type Step } from "./session/work.ts";
import { attend } from "./surroundings.ts";
import { EditorPanel } from "./views/editor.ts";
import { frame, type Panels } from "./views/frame.ts";
import { withMotion } from "./views/motion.ts";
import { Terminal } from "./views/terminal.ts";
import { Workbench } from "./workbench.ts";

const styles = new CSSStyleSheet();
styles.replaceSync(
  Object.values(import.meta.glob<string>("./styles/*.css", { query: "?inline", import: "default", eager: true })).join(
    "",
  ),
);

/** What stands behind the element's members. */
export interface App extends Pick<BerthSandboxElement, "history" | "run" | "query" | "reset" | "open"> {
  /** Opens the first work. The element's own content shows until there is something to put in its place. */
  begin(): Promise<void>;
  /** Says whether the element is in a page. One that is not has no worker, until it is used again. */
  setConnected(isConnected: boolean): void;
}

export async function createApp(
  host: HTMLElement,
  root: ShadowRoot,
  wasm: ArrayBuffer,
  linkName: string,
): Promise<App> {
  const givenVersion = host.getAttribute("kubernetes-version") ?? undefined;
  checkVersion("kubernetes-version", givenVersion);
  const [scenario, files] = await Promise.all([scenarioOf(host), clusterOf(host)]);
  const box = Object.assign(document.createElement("div"), { className: "box" });
  const stage = box.appendChild(Object.assign(document.createElement("div"), { className: "stage" }));
  const bench = new Workbench(host, linkName, wasm, files, () => {
    if (!box.parentNode) root.replaceChildren(box);
    withMotion(stage, () => render(frame(bench, panels), stage));
    panels.terminal.follow();
    panels.editor.follow();
  });
  bench.givenVersion = givenVersion;
  bench.onExchange = (exchange) => {
    offerFrom(bench, exchange);
  };
  const panels: Panels = { terminal: new Terminal(bench), editor: new EditorPanel(bench, root) };
  if (!root.adoptedStyleSheets.includes(styles)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, styles];

  let connection: AbortController | undefined;
  return {
    get history() {
      return bench.session.entries.map(publicly);
    },
    run: (command, { tag, sealed } = {}) => bench.run(command, { by: "page", tag, sealed }),
    query: (command) => bench.query(command),
    reset: () => openForPage(bench),
    open: (commands) => openForPage(bench, commands.map(stepOf)),
    async begin() {
      if (scenario.trim() !== "") {
        bench.pageVersion = await bench.session.startFor(scenario, givenVersion);
        bench.script = (await bench.session.ask("commands", { scenario })).commands;
      } else if (givenVersion !== undefined) {
        bench.pageVersion = { kubernetesVersion: givenVersion };
      }
      await begin(bench);
      panels.terminal.restore();
    },
    setConnected(isConnected) {
      connection?.abort();
      if (isConnected) {
        connection = new AbortController();
        attend(bench, panels.terminal, stage, connection.signal);
        void bench.keeper.stay();
        if (bench.view) bench.attempt(bench.followLanguage());
      } else {
        bench.player.pause();
        bench.session.release();
        void bench.keeper.leave();
      }
    },
  };
}

/** An entry of the history that has no tag may be the reader's, and stays so when the page passes it back. */
function stepOf(given: string | PageStep): Step {
  if (typeof given === "string") return { command: given, by: "page" };
  const { command, tag, sealed } = given;
  return { command, tag, sealed, by: tag === undefined ? undefined : "page" };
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
