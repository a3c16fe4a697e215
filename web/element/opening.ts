// Putting other work on the screen. What was there is set aside first, so that there is always a way back.
import type { ResetCause } from "../package/element.d.ts";
import { idOf, keep, type Kept } from "./keeping/kept.ts";
import { namesOf } from "./session/files.ts";
import { continues, isSameWork, type Step, type Work } from "./session/work.ts";
import type { Action, Words, Workbench } from "./workbench.ts";

/** Opens `work`, and says so in a notice that leads back. The editor keeps its text. */
export function replace(bench: Workbench, work: Work, cause: ResetCause, text: Words): Promise<void> {
  return bench.turns.add(async () => {
    tellOpened(bench, text, await swap(bench, work, cause));
  });
}

/**
 * Opens a dump. People dump one kind to a file, so files with no Node join the dump that is open, and a dump that
 * has none is joined by the next files. Only the core can tell, once it has read them.
 */
export function openDump(bench: Workbench, work: Work): Promise<void> {
  return bench.turns.add(async () => {
    const hasNodes = () => bench.view?.picture.nodeCount !== 0;
    const present = bench.session.files.filter((file) => work.files.every(({ name }) => name !== file.name));
    const joined = { ...work, files: [...present, ...work.files] };
    const mayJoin = present.length > 0 && !bench.session.readOnly;
    const joinsAtOnce = mayJoin && !hasNodes();
    let earlier = await swap(bench, joinsAtOnce ? joined : work, "file");
    if (mayJoin && !joinsAtOnce && !hasNodes()) earlier = await swap(bench, joined, "file", false);
    const names = namesOf(bench.session.files);
    bench.tell({
      tone: hasNodes() ? "info" : "warning",
      text: (strings) => (hasNodes() ? strings.opened(names) : strings.noNodesIn(names)),
      detail: bench.session.notes.join("\n"),
      actions: wayBack(bench, earlier),
    });
  });
}

/** For the live view and its fork, which have their own buttons to go back and forth. */
export async function replaceQuietly(bench: Workbench, work: Work): Promise<void> {
  await bench.turns.add(() => swap(bench, work, "file"));
}

export function reset(bench: Workbench): Promise<void> {
  return bench.turns.add(async () => {
    tellOpened(bench, (strings) => strings.wasReset, await swap(bench, afterReset(bench), "reset"));
  });
}

/** Closing a dump is often meant to get it out of the browser, so that is offered at once. */
export function closeFiles(bench: Workbench): Promise<void> {
  return bench.turns.add(async () => {
    const files = bench.session.files.map(idOf);
    const earlier = await swap(bench, bench.beginning, "reset");
    const remove = async () => {
      const recent = await bench.keeper.recent();
      const hasFiles = ({ work }: Kept) => work.files.some((file) => files.includes(idOf(file)));
      const holders = recent.filter(({ kept, isOpenElsewhere }) => !isOpenElsewhere && hasFiles(kept));
      await forget(bench, ...holders.map(({ kept }) => kept));
    };
    const actions: Action[] = [
      ...wayBack(bench, earlier),
      { label: (strings) => strings.removeFromBrowser, act: remove },
    ];
    bench.tell({ tone: "info", text: (strings) => strings.wasClosed, actions });
  });
}

/** The host page's `reset()`, or its `open(steps)`. It shows a notice only if the reader's own work has gone aside. */
export function openForPage(bench: Workbench, steps?: Step[]): Promise<void> {
  return bench.turns.add(async () => {
    const work = steps ? { ...bench.beginning, steps } : afterReset(bench);
    const present = bench.session.work;
    const isReaders = present.files.length > 0 || present.steps.some(({ by }) => by === undefined);
    // Work that goes on, but under a seal, is beyond the reach of undo.
    const isSealedOver = work.steps.slice(present.steps.length).some(({ sealed }) => sealed);
    const isLost = isReaders && (isSealedOver || !continues(work, present));
    const earlier = await swap(bench, work, "reset", isLost);
    if (isLost) tellSetAside(bench, earlier);
  });
}

/** Opens work that was set aside, along with its editor's texts. */
export function goBack(bench: Workbench, kept: Kept): Promise<void> | undefined {
  if (kept.work.readOnly) return bench.live?.watch();
  return bench.turns.add(async () => {
    let earlier: Kept | undefined;
    await bench.open(kept.work, "back", () => {
      earlier = bench.keeper.current;
      if (earlier) bench.keeper.setAside(earlier);
      bench.desk.drafts = kept.drafts;
      return bench.keeper.save(kept);
    });
    if (earlier?.isUntouched === false) tellSetAside(bench, earlier);
  });
}

/** Sets the work aside as it is now, and goes on with a copy. Returns it, unless it was only the page's start. */
export function branchOff(bench: Workbench): Promise<Kept | undefined> {
  return bench.turns.add(async () => {
    const { current } = bench.keeper;
    if (!current || current.isUntouched || current.work.readOnly) return undefined;
    bench.keeper.setAside(current);
    await bench.keeper.save(keep(current.work, current.drafts));
    return current;
  });
}

/** Takes works out of the browser. Until its notice ends, they can be put back. */
export async function forget(bench: Workbench, ...works: Kept[]): Promise<void> {
  for (const kept of works) await bench.keeper.remove(kept);
  const putBack = () => {
    for (const kept of works) bench.keeper.setAside(kept);
    bench.sheet = undefined;
    bench.tell();
  };
  bench.tell({
    tone: "info",
    text: (strings) => strings.wasRemoved,
    actions: [{ label: (strings) => strings.putBack, act: putBack }],
  });
}

export function tellOpened(bench: Workbench, text: Words, earlier?: Kept): void {
  bench.tell({ tone: "info", text, detail: bench.session.notes.join("\n"), actions: wayBack(bench, earlier) });
}

export function tellSetAside(bench: Workbench, earlier?: Kept): void {
  bench.tell({
    tone: "info",
    text: (strings) => strings.wasSetAside,
    actions: wayBack(bench, earlier),
    outlivesPage: true,
  });
}

function wayBack(bench: Workbench, earlier?: Kept): Action[] {
  return earlier ? [{ label: (strings) => strings.goBack, act: () => goBack(bench, earlier) }] : [];
}

/** A user's own cluster stays. */
function afterReset(bench: Workbench): Work {
  const { work } = bench.session;
  return work.files.length > 0 ? { ...work, steps: [] } : bench.beginning;
}

/** Returns the work to go back to. Opening what is already there, as a second reset does, leaves that as it was. */
async function swap(bench: Workbench, work: Work, cause: ResetCause, setsAside = true): Promise<Kept | undefined> {
  const { keeper } = bench;
  let earlier: Kept | undefined;
  await bench.open(work, cause, () => {
    const { current } = keeper;
    const next = bench.opened();
    if (current && (!setsAside || isSameWork(current.work, next.work))) {
      earlier = keeper.lastSetAside;
      // The editor's text may now be in no other work.
      const hasDrafts = next.drafts.text !== undefined || next.drafts.edits.length > 0;
      return keeper.save({ ...next, isUntouched: next.isUntouched && (current.isUntouched || !hasDrafts) }, current);
    }
    earlier = current;
    if (current) keeper.setAside(current);
    return keeper.save(next);
  });
  return earlier;
}
