// The manual's examples of HTML and JavaScript, in a page. package.test.ts runs those of the npm package.
import { expect, test } from "vitest";
import { example } from "../examples.ts";
import { startHost } from "./host.ts";
import { button, sees } from "./reader.ts";

const host = await startHost();

test("the first example of Embedding shows its pods", async () => {
  const html = example("docs/embedding.md", "<berth-sandbox><pre>").replace("/berth/", host.assets);
  host.files.set("/first", `<!doctype html>${html}`);
  const page = await host.visit(`${host.origin}/first`);

  await sees(page, "4 nodes · 3 pods");
});

test("the landing page's element plays a scenario from a file", async () => {
  host.files.set("/drain.scenario", "$ kubectl drain node-1\n");
  const page = await host.open(example("web/site/index.md", "<berth-sandbox"));

  await button(page, "Node node-1, Ready,SchedulingDisabled").waitFor();
});

test("the sample script places a Pending pod, and notices", async () => {
  const needsSsd = `kubectl run db --image=db --overrides='{"spec": {"nodeSelector": {"disk": "ssd"}}}'`;
  const page = await host.open(`<berth-sandbox><pre>$ ${needsSsd}</pre></berth-sandbox>`);
  await button(page, "Pod db, Pending").waitFor();
  const logged: string[] = [];
  page.on("console", (message) => logged.push(message.text()));

  await page.evaluate(`(async () => { ${example("docs/embedding.md", "whenDefined")} })()`);

  await expect.poll(() => logged, { timeout: 60_000 }).toContain("Solved");
});
