import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Clock } from "../../protocol.ts";
import { sleep } from "../commands.ts";
import { namesOf, takeFiles } from "../intake.ts";
import { saveScenario, share } from "../sharing.ts";
import type { Workbench } from "../workbench.ts";
import { duration, icon, tool } from "./parts.ts";

export function toolbar(bench: Workbench, clock: Clock): TemplateResult {
  const { strings, session } = bench;
  const labelled = bench.full;
  const isUntouched = session.exchanges.length === 0;
  const undo = () => {
    bench.player.pause();
    bench.click("undo");
  };
  return html`<div class="toolbar">
    ${clockControls(bench, clock)} ${ownFiles(bench)}
    <div class="tools">
      ${tool("undo", strings.undo, undo, { labelled, disabled: isUntouched })}
      ${tool(
        "reset",
        strings.reset,
        () => {
          bench.attempt(bench.replace(bench.afterReset, strings.wasReset));
        },
        { labelled },
      )}
      ${
        bench.full
          ? tool(
              "open",
              strings.open,
              () => {
                pickFiles(bench);
              },
              { labelled },
            )
          : nothing
      }
      ${tool(
        "download",
        strings.download,
        () => {
          bench.attempt(saveScenario(bench));
        },
        { labelled },
      )}
      ${tool(
        "share",
        strings.share,
        () => {
          bench.attempt(share(bench));
        },
        { labelled },
      )}
    </div>
  </div>`;
}

function clockControls(bench: Workbench, { elapsed, untilNext }: Clock): TemplateResult {
  const { strings, player } = bench;
  const toggle = () => {
    if (player.playing) player.pause();
    else player.play();
    bench.draw();
  };
  return html`<div class="clock" role="group" aria-label=${strings.clock}>
    ${player.playing ? tool("pause", strings.pause, toggle) : tool("play", strings.play, toggle)}
    ${tool(
      "skip",
      strings.skip,
      () => {
        bench.attempt(bench.run(sleep(untilNext ?? 0)));
      },
      { disabled: untilNext === undefined },
    )}
    <span role="timer" title=${strings.clock}>${duration(elapsed)}</span>
  </div>`;
}

function ownFiles(bench: Workbench): TemplateResult | typeof nothing {
  const names = namesOf(bench.session.files);
  if (bench.session.files.length === 0) return nothing;
  const close = () => {
    bench.attempt(bench.replace(bench.beginning, bench.strings.wasReset));
  };
  return html`<span class="tag files">
    ${icon("open")}<span>${names}</span>${tool("close", bench.strings.closeFiles(names), close)}
  </span>`;
}

function pickFiles(bench: Workbench): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => {
    bench.attempt(takeFiles(bench, [...(input.files ?? [])]));
  };
  input.click();
}
