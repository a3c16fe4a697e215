// What goes out, as a link or a file, and what is kept for the next visit.
import { namesOf } from "./intake.ts";
import { LiveFeed, liveToken } from "./live.ts";
import { decodeLink, encodeLink } from "./session/link.ts";
import type { Work } from "./session/session.ts";
import type { Workbench } from "./workbench.ts";

export async function share(bench: Workbench): Promise<void> {
  const { strings } = bench;
  const { work } = bench.session;
  const url = new URL(location.href);
  url.hash = `${bench.linkName}=${await encodeLink(work)}`;
  if (work.files.length === 0) return offer(bench, url.href);
  bench.tell({
    tone: "warning",
    text: strings.linkHoldsCluster(namesOf(work.files)),
    actions: [{ label: strings.shareAnyway, act: () => offer(bench, url.href) }],
  });
}

async function offer(bench: Workbench, link: string): Promise<void> {
  let text = bench.strings.linkCopied;
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    text = bench.strings.copyLink;
  }
  bench.tell({ tone: "info", text, detail: link });
}

export async function saveScenario(bench: Workbench): Promise<void> {
  const { scenario } = await bench.session.ask("transcript", { exchanges: bench.session.exchanges });
  const href = URL.createObjectURL(new Blob([scenario], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: "berth.scenario" }).click();
  URL.revokeObjectURL(href);
}

/** Opens what the address asks for. Later changes are saved. */
export async function begin(bench: Workbench): Promise<void> {
  await (liveFeed(bench)?.watch() ?? openFirstWork(bench));
  bench.onChange = keeper(bench);
}

export async function followLink(bench: Workbench): Promise<void> {
  const work = await linkedWork(bench);
  await (work ? bench.replace(work, bench.strings.linkOpened) : liveFeed(bench)?.watch());
}

/** The link in the address, or else the saved work, or else the page's scenario. */
async function openFirstWork(bench: Workbench): Promise<void> {
  const saved = async () => bench.shelf?.load().catch(() => undefined);
  const faults: unknown[] = [];
  for (const source of [() => linkedWork(bench), saved, () => bench.beginning]) {
    try {
      const work = await source();
      if (!work) continue;
      await bench.open(work);
      break;
    } catch (error) {
      faults.push(error);
    }
  }
  if (!bench.view) throw faults.at(-1);
  if (faults.length > 0) bench.report(faults[0]);
  if (linkIn(bench) !== undefined) bench.host.scrollIntoView({ block: "nearest" });
}

function liveFeed(bench: Workbench): LiveFeed | undefined {
  const token = liveToken();
  return bench.full && token !== undefined ? (bench.live ??= new LiveFeed(bench, token)) : undefined;
}

function keeper(bench: Workbench): (work: Work) => Promise<void> {
  let hasWarned = false;
  return async (work) => {
    if (work.readOnly) return;
    // The address no longer says what is on the screen, and a reload must not go back to it.
    if (linkIn(bench) !== undefined || bench.live) {
      history.replaceState(history.state, "", location.pathname + location.search);
    }
    await bench.shelf?.save(work).catch((error: unknown) => {
      if (!hasWarned) bench.tell({ tone: "warning", text: bench.strings.notSaved, detail: String(error) });
      hasWarned = true;
    });
  };
}

function linkIn({ linkName }: Workbench): string | undefined {
  const start = `#${linkName}=`;
  return location.hash.startsWith(start) ? location.hash.slice(start.length) : undefined;
}

async function linkedWork(bench: Workbench): Promise<Work | undefined> {
  const link = linkIn(bench);
  return link === undefined ? undefined : decodeLink(link);
}
