// The ways into the operator's views, which are fetched when one is first taken.
import { html } from "lit/html.js";
import type { Picture } from "../../protocol.ts";
import { imported } from "../retry.ts";
import type { Operator, Workbench } from "../workbench.ts";
import { button } from "./parts.ts";

/** The pictures that have asked for them. After a failure, only a click or a new picture asks again. */
const waiting = new WeakSet<Picture>();

export async function withOperator(bench: Workbench): Promise<Operator> {
  const { OperatorViews } = await imported(() => import("../operator/operator.ts"));
  return (bench.operator ??= new OperatorViews(bench));
}

/** An event handler that opens the panel, and asks `command` if there is one. */
export function asker(bench: Workbench, command?: string): () => void {
  return bench.handler(async () => {
    (await withOperator(bench)).open(command);
  });
}

export function overview(bench: Workbench, picture: Picture): unknown {
  if (bench.operator) return bench.operator.overview(picture);
  const load = bench.handler(() => withOperator(bench).then(bench.draw));
  if (!waiting.has(picture)) load();
  waiting.add(picture);
  return bench.notice?.tone === "error" ? html`<p>${button(bench.strings.retry, load)}</p>` : undefined;
}
