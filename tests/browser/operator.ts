// A cluster shaped like a production one, and the parts of the page that an operator uses on it.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { root } from "../paths.ts";

/** 40 nodes in three zones and five pools. The Deployments `stuck-CAUSE-N` have three Pending pods each. */
export function largeCluster(nodes = 40, seed = 7): string {
  const script = join(root, "tests/reference/large_cluster.py");
  return execFileSync("python3", [script, String(nodes), String(seed)], { encoding: "utf8", maxBuffer: 1 << 29 });
}

/** Three replicas on the default cluster, with a budget that spares none. */
export const guardedWeb =
  "kubectl create deployment web --image=nginx --replicas=3\nkubectl create pdb web --selector=app=web --min-available=3";

export const panel = (page: Page): Locator => page.locator(".panel");
export const verdict = (page: Page): Locator => page.locator(".verdict");
export const tile = (page: Page, node: string): Locator => page.locator(`.tile[data-name="${node}"]`);

export function namesOfTiles(page: Page, selector: string): Promise<string[]> {
  return page.locator(`.tiles .tile${selector}`).evaluateAll((tiles) => tiles.map((each) => each.dataset.name));
}

/** Types over what the search holds. */
export async function find(page: Page, words: string): Promise<void> {
  await page.locator(".controls input").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.type(words);
}
