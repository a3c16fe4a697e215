import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Clock } from "../../protocol.ts";
import { sleep } from "../commands.ts";
import { takeFiles } from "../intake.ts";
import { closeFiles, reset } from "../opening.ts";
import { namesOf } from "../session/files.ts";
import { saveScenario, share } from "../sharing.ts";
import type { Workbench } from "../workbench.ts";
import { duration, icon, type Icon, tool } from "./parts.ts";
import { showRecent } from "./recent.ts";

export function toolbar(bench: Workbench, clock: Clock): TemplateResult {
  const { strings, session, live, full } = bench;
  const each = (name: Icon, label: string, task: () => unknown, options = {}) =>
    tool(name, label, bench.handler(task), { labelled: full, ...options });
  const undo = () => {
    bench.player.pause();
    bench.click("undo");
  };
  const open = () => {
    pickFiles(bench);
  };
  return html`<div class="toolbar">
    ${clockControls(bench, clock)} ${ownFiles(bench)}
    <div class="tools">
      ${live ? each("pulse", strings.backToLive, () => live.watch()) : nothing}
      ${each("undo", strings.undo, undo, { disabled: session.entries.length === 0, repeats: true })}
      ${each("reset", strings.reset, () => reset(bench))}
      ${bench.keeper.hasRecent ? each("recent", strings.recent, () => showRecent(bench)) : nothing}
      ${full ? each("open", strings.open, open) : nothing}
      ${each("download", strings.download, () => saveScenario(bench))}
      ${each("share", strings.share, () => share(bench))}
    </div>
  </div>`;
}

function clockControls(bench: Workbench, { elapsed, untilNext }: Clock): TemplateResult {
  const { strings, player } = bench;
  const toggle = () => {
    if (player.playing) player.pause();
    else player.play();
    // Ticks end no notice, but "back at its start" and its like stop being true here.
    if (player.playing && bench.notice?.tone === "info") bench.tell();
    bench.draw();
  };
  const action = player.playing ? "pause" : "play";
  const sleepUntilNext = () => {
    const seconds = bench.view?.clock.untilNext;
    return seconds === undefined ? undefined : { step: { command: sleep(seconds) } };
  };
  const skip = bench.handler(() => bench.runInTurn(sleepUntilNext));
  return html`<div class="clock" role="group" aria-label=${strings.clock}>
    ${tool(action, strings[action], toggle, { repeats: true })}
    ${tool("skip", strings.skip, skip, { disabled: untilNext === undefined, repeats: true })}
    <span role="timer" title=${strings.clock}>${duration(elapsed)}</span>
  </div>`;
}

function ownFiles(bench: Workbench): TemplateResult | typeof nothing {
  const names = namesOf(bench.session.files);
  if (bench.session.files.length === 0) return nothing;
  const close = bench.handler(() => closeFiles(bench));
  const { notes } = bench.session;
  const showNotes = () => {
    bench.tell({ tone: "warning", text: (strings) => strings.assumedOf(names), detail: notes.join("\n") });
  };
  return html`<span class="tag files">
      ${icon("open")}<span>${names}</span>${tool("close", bench.strings.closeFiles(names), close)}
    </span>
    ${notes.length > 0 ? tool("alert", bench.strings.assumptions(notes.length), showNotes, { labelled: true }) : nothing}`;
}

function pickFiles(bench: Workbench): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => {
    bench.attempt(takeFiles(bench, [...(input.files ?? [])]));
  };
  input.click();
}
