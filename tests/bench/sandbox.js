// Measures the built site in Chromium on loopback, and the embed's size.
import { spawn } from "node:child_process";
import { log } from "node:console";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { runnerImport } from "vite";

/* global clearInterval, customElements, document, performance, requestAnimationFrame, setInterval -- these are used in the page */

/** Node 20 does not read TypeScript. */
const load = async (path) => (await runnerImport(join(import.meta.dirname, path))).module;
const { embed, program, site } = await load("../paths.ts");
const { launchChromium, serve } = await load("../browser/support.ts");
const { largeCluster } = await load("../browser/operator.ts");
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
  const watch = { last: performance.now(), longest: 0 };
  watch.timer = setInterval(() => {
    watch.longest = Math.max(watch.longest, performance.now() - watch.last);
    watch.last = performance.now();
  }, 4);
  return watch;
}

/** The longest block of the main thread while `work` is done. */
async function blockedDuring(page, work) {
  const watch = await page.evaluateHandle(watchMainThread);
  await work();
  await setTimeout(300);
  return watch.evaluate(({ longest, timer }) => clearInterval(timer) ?? longest);
}

/** An operator's session on a cluster of 1,000 nodes: for each part, its name, its time and its longest block. */
async function timeOperator(page) {
  const folder = await mkdtemp(join(tmpdir(), "berth-bench-"));
  const file = join(folder, "dump.json");
  await writeFile(file, largeCluster(1000, 11));
  await page.goto(`${server.url}sandbox.html`);
  await page.evaluate(untilReady);
  page.setDefaultTimeout(1_800_000);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.locator("[aria-label=Open]").click()]);

  // Plain selectors, since Playwright's search by role would itself block the page.
  const shows = (selector) => page.locator(`css=${selector}`).first().waitFor();
  const parts = {
    "it is loaded, and its Pending pods are grouped": async () => {
      await chooser.setFiles(file);
      await shows(".cause-list button");
    },
    "it is panned and regrouped": async () => {
      await page.locator(".picture .switch button").last().click();
      await shows('.tile-group[aria-label="spot"] .tile');
      await page.locator(".tile").first().hover();
      for (let turn = 0; turn < 40; turn++) {
        await page.mouse.wheel(0, turn % 10 < 5 ? 120 : -120);
        await setTimeout(30);
      }
      await page.locator(".picture .switch button").first().click();
      await shows('.tile-group[aria-label="zone-a"] .tile');
    },
    "a Pending pod is searched for, and explained": async () => {
      await page.locator(".controls input").pressSequentially("pod stuck-taint-42", { delay: 80 });
      await page.keyboard.press("Enter");
      await shows(".summary");
      await page.keyboard.press("Escape");
    },
    "the loss of a zone is answered": async () => {
      await page.locator(".tile-group .link").first().click();
      await page.locator(".panel .offer").first().click();
      await shows(".chart");
    },
    "its timeline is played and dragged": async () => {
      await page.locator(".player .tool").click();
      await shows(".player .pause-icon");
      await shows(".player .play-icon");
      const { x, y, width } = await page.locator(".player input").boundingBox();
      await page.mouse.move(x + width - 4, y + 12);
      await page.mouse.down();
      await page.mouse.move(x, y + 12, { steps: 60 });
      await page.mouse.up();
    },
  };
  const times = [];
  for (const [name, work] of Object.entries(parts)) {
    const start = performance.now();
    const longest = await blockedDuring(page, work);
    times.push({ name, seconds: (performance.now() - start) / 1000, longest });
  }
  await rm(folder, { recursive: true });
  return times;
}

function report(what, value, unit, goal) {
  log(`${what.padEnd(54)}${value.toFixed(1).padStart(8)} ${unit}${goal ? `   goal ${goal}` : ""}`);
}

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
const gzipped = (name) => gzipSync(readFileSync(join(embed, name)), { level: 9 }).length / 1000;

const [server, gzippingServer, browser] = await Promise.all([serveByBerth(), serve(site), launchChromium("chromium")]);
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
const large = await timeOperator(await browser.newPage({ viewport: { width: 1440, height: 900 } }));
await Promise.all([server.close(), gzippingServer.close(), browser.close()]);

const total = readdirSync(embed).reduce((sum, name) => sum + gzipped(name), 0);
report(`A lesson is ready, median of ${loads.length} first visits`, percentile(loads, 0.5), "ms", 500);
report("  slowest", percentile(loads, 1), "ms");
report("  median in Chinese", percentile(chineseLoads, 0.5), "ms", 500);
report("  median while the window opens and the server gzips", percentile(hurriedLoads, 0.5), "ms");
report(`A command answers, median of the lessons' ${answers.length}`, percentile(answers, 0.5), "ms", 16);
report("  95th percentile", percentile(answers, 0.95), "ms");
log("A cluster of 1,000 nodes, from large_cluster.py:");
for (const { name, seconds, longest } of large) {
  report(`  ${name}`, seconds, "s");
  report("    the main thread is blocked for at most", longest, "ms", 100);
}
report("berth-sandbox.js, gzipped", gzipped("berth-sandbox.js"), "kB", 10);
report("All of build/embed/, gzipped", total, "kB", 1100);
