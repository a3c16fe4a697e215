// Measures the built site in Chromium on loopback, and the embed's size.
import { spawn } from "node:child_process";
import { log } from "node:console";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { mkdtemp, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { runnerImport } from "vite";

/* global customElements, document, performance, requestAnimationFrame, setInterval -- these are used in the page */

/** Node 20 does not read TypeScript. */
const load = async (path) => (await runnerImport(join(import.meta.dirname, path))).module;
const { embed, program, site } = await load("../paths.ts");
const { launchChromium, serve } = await load("../browser/support.ts");
const { dump } = await load("../browser/dump.ts");
const { readLessons, textsOf } = await load("../../web/site/.vitepress/lessons.ts");

/** The site as `berth sandbox` serves it. */
async function serveByBerth() {
  const child = spawn(program, ["sandbox", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  const [said] = await once(child.stdout, "data");
  return { url: /http\S+/.exec(said)[0], close: () => child.kill() };
}

/** In the page: the time from the start of navigation until the cluster is drawn and the page's buttons work. */
async function untilReady() {
  await customElements.whenDefined("berth-sandbox");
  await document.querySelector("berth-sandbox").ready;
  while (!document.querySelector("#app").__vue_app__) await new Promise(requestAnimationFrame);
  return performance.now();
}

/** In the page: for each command, the time until its output and the new picture's data have arrived. */
async function timeCommands(commands) {
  const times = [];
  for (const command of commands) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    await document.querySelector("berth-sandbox").run(command);
    times.push(performance.now() - start);
  }
  return times;
}

/** In the page: from now on, notes the longest time for which a timer cannot fire. */
function watchMainThread() {
  const watch = { start: performance.now(), last: performance.now(), longest: 0 };
  setInterval(() => {
    watch.longest = Math.max(watch.longest, performance.now() - watch.last);
    watch.last = performance.now();
  }, 4);
  return watch;
}

/** Opens a large dump in the full page, as a user does, and explains one of its pods. */
async function timeDump(page) {
  const folder = await mkdtemp(join(tmpdir(), "berth-bench-"));
  const file = join(folder, "dump.json");
  await writeFile(file, dump({ nodes: 1000, pods: 30_000, settings: 20 }));
  const { size } = await stat(file);
  await page.goto(`${server.url}sandbox.html`);
  await page.evaluate(untilReady);

  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByLabel("Open", { exact: true }).click(),
  ]);
  const watch = await page.evaluateHandle(watchMainThread);
  await chooser.setFiles(file);
  // Plain selectors, since Playwright's search by role would itself block the page.
  await page.locator(".files").waitFor({ timeout: 600_000 });
  await page.locator(".notice[data-tone=info]").waitFor({ timeout: 600_000 });
  const loaded = await watch.evaluate(({ start, last }) => last - start);
  await page.locator(".pod").first().click();
  await page.locator(".summary").waitFor();
  const longest = await watch.evaluate((each) => each.longest);
  await rm(folder, { recursive: true });
  return { size, loaded, longest };
}

function report(what, value, unit, goal) {
  log(`${what.padEnd(54)}${value.toFixed(1).padStart(8)} ${unit}${goal ? `   goal ${goal}` : ""}`);
}

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
const gzipped = (name) => gzipSync(readFileSync(join(embed, name)), { level: 9 }).length / 1000;

const [server, gzippingServer, browser] = await Promise.all([serveByBerth(), serve(site), launchChromium()]);
const [loads, chineseLoads, hurriedLoads, answers] = [[], [], [], []];
for (const { slug, body } of readLessons()) {
  // A new window keeps the browser busy for about a second, and Vite's server gzips the core anew for each request.
  for (const [times, pause, { url }] of [
    [hurriedLoads, 0, gzippingServer],
    [loads, 1500, server],
    [chineseLoads, 1500, { url: `${server.url}zh/` }],
  ]) {
    const page = await browser.newPage(); // Its cache is empty.
    await setTimeout(pause);
    await page.goto(`${url}lessons/${slug}.html`, { waitUntil: "domcontentloaded" });
    times.push(await page.evaluate(untilReady));
    if (times === loads) answers.push(...(await page.evaluate(timeCommands, body.flatMap(textsOf))));
    await page.close();
  }
}
const large = await timeDump(await browser.newPage());
await Promise.all([server.close(), gzippingServer.close(), browser.close()]);

const total = readdirSync(embed).reduce((sum, name) => sum + gzipped(name), 0);
report(`A lesson is ready, median of ${loads.length} first visits`, percentile(loads, 0.5), "ms", 500);
report("  slowest", percentile(loads, 1), "ms");
report("  median in Chinese", percentile(chineseLoads, 0.5), "ms", 500);
report("  median while the window opens and the server gzips", percentile(hurriedLoads, 0.5), "ms");
report(`A command answers, median of the lessons' ${answers.length}`, percentile(answers, 0.5), "ms", 16);
report("  95th percentile", percentile(answers, 0.95), "ms");
report(`1,000 nodes and 30,000 pods (${Math.round(large.size / 1e6)} MB) are loaded`, large.loaded / 1000, "s");
report("  the main thread is blocked for at most", large.longest, "ms", 100);
report("berth-sandbox.js, gzipped", gzipped("berth-sandbox.js"), "kB", 10);
report("All of build/embed/, gzipped", total, "kB", 1100);
