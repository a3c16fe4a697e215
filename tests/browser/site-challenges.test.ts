// tests/lessons.test.ts plays every answer without a browser. These are about what the reader sees.
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { readBlocks, readLessons, textsOf } from "../../web/site/.vitepress/lessons.ts";
import { button, commands, newTab, ready, sees, violations } from "./reader.ts";
import { challenge, enterAll, goal, hydrated, runStep, servedSite, startChallenge, step, terminal } from "./site-reader.ts";

const { visit, visitLesson } = await servedSite();
const lessons = readLessons();
const clipboard = { permissions: ["clipboard-read", "clipboard-write"] };

const isSolved = async (page: Page) => (await page.getByRole("link", { name: /, solved$/ }).count()) > 0;
const labelTheSsd = "kubectl label node node-2 disk=ssd";
const drain = "kubectl drain node-1 --delete-emptydir-data";

/** Lesson 7's challenge, after two steps and with `node-1` cordoned. */
async function halfSolved(): Promise<Page> {
  const page = await visitLesson("cordon-drain-and-delete", clipboard);
  await runStep(page, 2);
  await startChallenge(page);
  await enterAll(page, labelTheSsd, "kubectl cordon node-1", "kubectl rollout restart deployment db");
  return page;
}

async function finishes(page: Page): Promise<void> {
  await sees(terminal(page), labelTheSsd);
  await sees(challenge(page), /\d of \d goals met/);
  await enterAll(page, drain);
  await sees(page, "Solved. Well done.");
}

/** Types each line and Enter, as fast as keys can come, and waits for nothing. */
async function typeLines(page: Page, ...lines: string[]): Promise<void> {
  await page.getByRole("textbox", { name: "Command" }).click();
  await page.keyboard.type(lines.map((line) => `${line}\n`).join(""));
}

async function recentWorks(page: Page): Promise<string[]> {
  await button(page, "Recent").click();
  await page.locator(".recent .work").first().waitFor();
  return page.locator(".recent .work b").allTextContents();
}

async function linkTo(page: Page): Promise<string> {
  await button(page, "Share").click();
  await sees(page, /#berth=/);
  return page.evaluate(() => navigator.clipboard.readText());
}

test.each([
  [8, "Scale to 0, drain and scale back.", /kubectl scale deployment api --replicas=0/],
  [8, "Go around the budget.", /--disable-eviction/],
  [8, "Lower the budget beside a second one.", /minAvailable/],
  [8, "Leave a bare pod on the node.", /debug/],
  [8, "Pin the replicas to `node-2`.", /hung/],
  [7, "Drain first, and make a place an hour later.", /kubectl drain node-1/],
  [5, "Add a node, and delete it again.", /node-4 was added/],
  [7, "Label `node-3`.", /node-3/],
  [7, "Drop the selector of `db`.", /nodeSelector/],
  [9, "Set the request of `shop` to 0.", /shop/],
  [4, "Delete `control-plane`.", /control-plane/],
  [6, "Delete the node, and do not wait.", /\b2\b/],
])("lesson %d refuses, and says why: %s", async (number, title, reason) => {
  const { slug, file } = lessons[number - 1];
  const answer = readBlocks(file.replace(/scenario$/, "answers")).find(({ text }) => text.startsWith(title));
  const [, words] = /^Fails: (.*)/m.exec(answer.text);
  const page = await visitLesson(slug);
  await startChallenge(page);

  await enterAll(page, ...textsOf(answer));

  const row = challenge(page).getByRole("listitem").filter({ hasText: words.replaceAll("`", "") });
  await row.locator(".why").getByText(reason).waitFor();
  await row.getByRole("img", { name: /Not met|Broken/ }).waitFor();
  expect(await isSolved(page)).toBe(false);
});

test("a broken rule stays broken until its command is undone", async () => {
  const page = await visitLesson("disruption-budgets");
  await startChallenge(page);

  await enterAll(page, "kubectl scale deployment api --replicas=1", "kubectl scale deployment api --replicas=3");
  await goal(challenge(page), "at all times", "Broken");
  await sees(page, "A rule is broken");
  expect(await violations(page)).toEqual([]);

  await enterAll(page, "undo", "undo");
  await goal(challenge(page), "at all times", "Kept so far");
  await enterAll(page, "kubectl scale deployment api --replicas=3", "kubectl drain node-1");
  await sees(page, "Solved. Well done.");
});

test("a pod of the reader's own called intruder does not spoil a right answer", async () => {
  const page = await visitLesson("taints-and-tolerations");
  await startChallenge(page);

  await enterAll(page, "kubectl run intruder --image=nginx", "kubectl taint node node-3 dedicated=gpu:NoExecute");

  await sees(page, "Solved. Well done.");
});

test("a challenge starts in the default namespace, wherever the reader was", async () => {
  const page = await visitLesson("cordon-drain-and-delete");
  await enterAll(page, "kubectl create namespace mine", "kubectl config set-context --current --namespace=mine");

  await startChallenge(page);
  await enterAll(page, labelTheSsd);

  await finishes(page);
});

test("Undo does not take the challenge's setup apart", async () => {
  const page = await visitLesson("cordon-drain-and-delete");
  await startChallenge(page);

  await enterAll(page, labelTheSsd);
  for (let times = 0; times < 3; times++) await button(page, "Undo").click();
  await enterAll(page, labelTheSsd, drain);

  await sees(page, "Solved. Well done.");
});

test("a challenge that the reader makes up does not count", async () => {
  const page = await visitLesson("filter-and-score");
  await startChallenge(page);

  const easy = `echo '[{goal: Easy, check: "expect pods --at-least 0"}]' | challenge start filter-and-score`;
  await enterAll(page, "cluster new", easy, "challenge status");

  await sees(terminal(page), "started");
  await sees(page, "Your attempt is set aside");
  expect(await isSolved(page)).toBe(false);
});

test.each([
  ["is rejected", ["challenge start disruption-budgets <<EOF", "EOF"]],
  ["is rejected in a line that succeeds", ["challenge start disruption-budgets <<EOF || echo rejected", "EOF"]],
  ["only shows its help", ["challenge start --help"]],
])("the attempt goes on after a `challenge start` that %s", async (_, lines) => {
  const page = await visitLesson("disruption-budgets");
  await startChallenge(page);

  await typeLines(page, ...lines);
  await enterAll(page, "kubectl scale deployment api --replicas=3", "kubectl drain node-1");

  await sees(page, "Solved. Well done.");
});

test("the lines of a here-document that are typed just after Start again stay in their order", async () => {
  const page = await halfSolved();

  await button(page, "Start again").click();
  await typeLines(page, "cat <<EOF", "hello", "", "there", "EOF", "echo after");

  await page.locator(".output", { hasText: /^after\s*$/ }).waitFor();
  expect((await commands(page)).slice(-2)).toEqual(["cat <<EOF", "echo after"]);
  expect(await page.locator(".output").nth(-2).textContent()).toMatch(/^hello\n\nthere\n?$/);
  expect(await page.getByRole("textbox", { name: "Command" }).inputValue()).toBe("");
});

test("Recent lists an attempt once, however often it was set aside, and counts the reader's commands", async () => {
  const page = await visitLesson("cordon-drain-and-delete");
  await startChallenge(page);
  await enterAll(page, labelTheSsd, "kubectl cordon node-1");
  await button(page, "Reset").click();
  await button(page, "Go back").click();
  await sees(terminal(page), labelTheSsd);
  await runStep(page, 1);
  await button(page, "Continue").click();
  await sees(terminal(page), labelTheSsd);
  await button(page, "Start again").click();
  await terminal(page).getByText(labelTheSsd).waitFor({ state: "detached" });

  expect(await recentWorks(page)).toEqual([expect.stringMatching(/^2 commands · /)]);

  await button(page, /^Remove /).click();
  await button(page, "Put it back").waitFor();
  await page.locator(".sheet-body.hint").waitFor();
});

test("Solve is not the reader's solution, and leaves their attempt to continue", async () => {
  const page = await halfSolved();

  await page.getByText("Solution", { exact: true }).click();
  await button(page, "Solve").click();
  await sees(terminal(page), "node/node-1 drained");
  await enterAll(page, "undo", drain);
  await goal(challenge(page), "is cordoned", "Met");
  expect(await isSolved(page)).toBe(false);
  await sees(page, "This is the lesson's solution");

  await button(page, "Continue").click();
  await sees(terminal(page), "kubectl rollout restart");
  await finishes(page);
  expect(await isSolved(page)).toBe(true);
});

test("goals are checked after Reset and Go back", async () => {
  const page = await halfSolved();

  await button(page, "Reset").click();
  await button(page, "Go back").click();

  await finishes(page);
});

test("Start again has a way back to the attempt before", async () => {
  const page = await halfSolved();

  await button(page, "Start again").click();
  await button(page, "Go back").click();

  await finishes(page);
});

test("so has an attempt that was set aside and continued", async () => {
  const page = await halfSolved();
  await button(step(page, 1), "Run again").click();
  await button(page, "Continue").click();
  await sees(terminal(page), labelTheSsd);

  await button(page, "Start again").click();
  await goal(challenge(page), "the other node with an SSD", "Not met");
  await button(page, "Go back").click();

  await finishes(page);
});

test("Start has a way back to what the reader had made in the lesson", async () => {
  const page = await visitLesson("choosing-a-node");
  await enterAll(page, "kubectl run mine --image=nginx");

  await startChallenge(page);
  await button(page, "Go back").click();

  await button(page, "Pod mine, Running").waitFor();
});

test("a challenge whose setup the reader runs by hand is judged too", async () => {
  const { slug, challenge: given } = lessons[7];
  const page = await visitLesson(slug);

  await enterAll(page, ...textsOf(given).map((text) => text.replaceAll(/ \\\n */g, " ")));

  await goal(challenge(page), "at all times", "Kept so far");
});

test("and so it is if their own `challenge start` comes first, and is rejected", async () => {
  const { slug, challenge: given } = lessons[7];
  const page = await visitLesson(slug);
  await page.getByRole("textbox", { name: "Command" }).click();

  for (const line of [...textsOf(given), `challenge start ${slug} <<EOF`]) {
    await page.keyboard.type(line.replaceAll(/ \\\n */g, " "));
    await page.keyboard.press("Shift+Enter");
  }
  await page.keyboard.type("EOF\n");

  await goal(challenge(page), "at all times", "Kept so far");
});

test("goals are checked in a shared link, and one that comes solved is not the reader's solution", async () => {
  const author = await halfSolved();
  const reader = await visit(await linkTo(author));
  await finishes(reader);
  expect(await isSolved(reader)).toBe(true);

  await button(author, "Close").click();
  await finishes(author);
  const onlooker = await visit(await linkTo(author));
  await sees(onlooker, "Solved.");
  await enterAll(onlooker, "kubectl get pods", "kubectl get nodes");
  expect(await isSolved(onlooker)).toBe(false);
});

test("goals are checked in a link that version 0.1.0 made", async () => {
  // After Start, and the label on node-2.
  const link =
    "1.eJzFVD1v2zAQ_SsHLVkkFW43IhoK2EWHIg7qtB0iDxR5cQiTR0GknBqG_nuPqhW7aYqm7VBNPPI-3rv3oEOmvHOSdMjEbfbl_eLjolJ9iN4VytveUaiul3NROoxSyyhLkg7z1c3bm08rUYYoYx_K9l4GzK-W8wVftahK8hqvODHLs23foIoWVIcyImhsrd87pAgP2EBRGCc3WNHG0FeOOn42SobqzVmpbFu7h-IOCri8XCzf1SRb8xm7YDyJ9Bpe7WY1bQ1pAXOJztMKY00TZgGHhFqA9Zsw1JQgipoAAloe4DtOcDKq-w-yQRs44p7H7CHlRXStZfRjEcBZX_uLCu49DUmf8hSlIYYs4PYIxvFFDiN9ASP_YV0T03sx8xPpa6-foUs-4g98J1nEeCpm6W6XVMYzXNG1OTDhuJ-btJkhwfp7Cl1PLHrTb37S2u-w64zGUF0c6iyBrDPBpwklR98DBpoNwwU3VZatiR0QPpyNGEUYKR15gTZhW4Wg_4f_Hgc8o4huzuWYhgmY_d6NXPpHXpzynzgxLWh1GpQWJYA3NUwJL_XDv9j6qWCvT4Kt8-zOWEx_o_XwDdQamaw";

  await finishes(await visit(`lessons/cordon-drain-and-delete.html#berth=${link}`));
});

test.each([
  ["a reload", (page: Page) => page.reload().then(() => hydrated(page))],
  [
    "a visit to the manual",
    async (page: Page) => {
      await page.getByRole("link", { name: "Manual" }).click();
      await page.waitForURL(/docs/);
      await page.locator("berth-sandbox").waitFor({ state: "detached" });
      await page.goBack();
    },
  ],
  [
    "an earlier step, and a reload there",
    async (page: Page) => {
      await button(step(page, 1), "Run again").click();
      await button(step(page, 2), "Run").waitFor();
      await page.reload();
      await hydrated(page);
      await goal(challenge(page), "the other node with an SSD", "Met");
      await button(page, "Continue").click();
    },
  ],
])("a challenge, its history and the ticks are kept over %s", async (_, interrupt) => {
  const page = await halfSolved();
  await goal(challenge(page), "the other node with an SSD", "Met");

  await interrupt(page);

  await goal(challenge(page), "the other node with an SSD", "Met");
  await sees(step(page, 2), "deployment.apps/web scaled");
  await finishes(page);
});

test("each tab has its own attempt", async () => {
  const first = await halfSolved();
  const second = await newTab(first);
  await ready(await hydrated(second));
  await startChallenge(second);
  await enterAll(second, "kubectl label node node-3 disk=ssd");

  for (const page of [first, second]) await page.reload();

  await goal(challenge(second), "ever have a", "Broken");
  await finishes(await hydrated(first));
});
