// Keys, fields and the editor.
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { createWeb, full, startHost } from "./host.ts";
import { button, commands, editorText, enter, paste, ready, run, sees, violations, write } from "./reader.ts";

const host = await startHost();

const pod = (name: string, cpu: string) => `apiVersion: v1
kind: Pod
metadata:
  name: ${name}
spec:
  containers:
  - name: main
    image: nginx
    resources:
      requests:
        cpu: ${cpu}
`;

/** Moves the editor's cursor to the end of the line that has `text`, and types over its last `length` characters. */
async function retype(page: Page, text: string, length: number, typed: string): Promise<void> {
  await page.locator(".cm-line", { hasText: text }).first().click();
  await page.keyboard.press("End");
  for (let left = length; left > 0; left--) await page.keyboard.press("Backspace");
  await page.keyboard.type(typed);
}

const cpuOf = async (page: Page, name: string) =>
  (await run(page, `kubectl get pod ${name} -o jsonpath={..requests.cpu}`)).output.trim();

test("no shortcut of the page sees what is typed in the terminal, the editor or a field", async () => {
  const page = await host.open(full);
  await button(page, "Node node-1, Ready").click();
  await page.evaluate(() => {
    window.seen = [];
    const shortcut = (event: KeyboardEvent) => {
      window.seen.push(event.key);
      if (event.key === "/") event.preventDefault();
    };
    for (const type of ["keydown", "keypress", "keyup"]) addEventListener(type, shortcut);
    document.addEventListener("keydown", (event) => event.key === "/" && shortcut(event), { capture: true });
  });

  await page.getByLabel("New label").click();
  await page.keyboard.type("a.io/b=c\n");
  await sees(page.getByRole("group", { name: "node-1" }), "a.io/b=c");
  await enter(page, "kubectl get node/node-1");
  await page.getByRole("tab", { name: "Editor" }).click();
  await retype(page, "image: nginx", 0, "/a");
  await sees(page, "image: nginx/a");
  expect(await page.evaluate(() => window.seen)).toEqual([]);

  await page.getByRole("heading").click();
  await page.keyboard.press("s");
  expect(await page.evaluate(() => window.seen)).toEqual(["s", "s", "s"]);
});

test("Enter keeps the column of a list item's keys, and Ctrl+/ makes a comment", async () => {
  const page = await host.open(full);
  await page.getByRole("tab", { name: "Editor" }).click();

  await retype(page, "- name: main", 0, "\ntty: true ");
  await page.keyboard.press("Control+/");

  expect(await editorText(page)).toContain("  - name: main\n    # tty: true \n    image: nginx");
  await page.locator(".yaml-aside", { hasText: "# tty: true" }).waitFor();
});

test("a paste over all of the editor's text changes only the text", async () => {
  const page = await host.open(full);
  await page.getByRole("tab", { name: "Editor" }).click();
  const devtools = await page.context().newCDPSession(page);
  await page.locator(".cm-line .yaml-key").first().waitFor();
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });

  // A long paste scrolls its own target out of view, and the editor then takes that out of the document.
  for (const text of [pod("a", "1") + "# remark\n".repeat(300) + "# end", pod("b", "1")]) {
    await page.getByRole("tab", { name: "Editor" }).click();
    await page.getByRole("tabpanel", { name: "Editor" }).click();
    await page.keyboard.press("Control+A");
    await paste(page, text);
    await expect.poll(() => editorText(page), { timeout: 30_000 }).toContain(text.slice(-20));
  }
  expect(await editorText(page)).toBe(pod("b", "1"));

  await enter(page, "kubectl get pods");
  expect(await commands(page)).toEqual(["kubectl get pods"]);
});

test.each([
  ["a=b:NoSchedule", "a=b:NoSchedule"],
  ["a:NoExecute", "a:NoExecute"],
  ["a=b:", "a=b:NoSchedule"],
])("%s in the taint field gives %s", async (typed, taint) => {
  const page = await host.open(full);
  await button(page, "Node node-1, Ready").click();

  await page.getByLabel("New taint").click();
  await page.keyboard.type(`${typed}\n`);

  await button(page, `Remove ${taint}`).waitFor();
});

test("a change that a pod cannot take is one click from a new pod", async () => {
  const page = await host.open(full);
  const editorTab = page.getByRole("tab", { name: "Editor" });
  await editorTab.click();
  await page.getByLabel("Manifests in YAML").waitFor();
  await button(page, "Apply").click();
  await button(page, "Pod example, Running").waitFor();

  await editorTab.click();
  await retype(page, "cpu: 500m", 4, "750m");
  await button(page, "Apply").click();
  await sees(page.getByRole("log"), "Forbidden");
  await enter(page, "kubectl get pods");
  await button(page, "Replace the pod").click();

  expect(await cpuOf(page, "example")).toBe("750m");
  expect(await button(page, "Replace the pod").count()).toBe(0);
});

test("after a one-click fix the editor has the new text, which applies again and can be undone", async () => {
  const page = await host.open(full);
  await write(page, pod("big", "6"));
  await button(page, "Apply").click();

  await button(page, "Pod big, Pending").click();
  await button(page, /^lower the cpu request/).click();
  await button(page, "Pod big, Running").waitFor();
  await sees(page, "The manifest in the editor has this change too.");

  await page.getByRole("tab", { name: "Editor" }).click();
  expect(await editorText(page)).toMatch(/cpu: "?4"?\n/);
  await button(page, "Apply").click();
  await sees(page.locator(".exchange").last(), /pod\/big (unchanged|configured)/);
  await page.getByRole("tab", { name: "Editor" }).click();
  await page.getByLabel("Manifests in YAML").press("Control+Z");
  expect(await editorText(page)).toBe(pod("big", "6"));
});

test("the editor offers to mend no-break spaces", async () => {
  const page = await host.open(full);
  await write(
    page,
    pod("copied", "1").replace(/^ +/gm, (indent) => "\u00a0".repeat(indent.length)),
  );

  await button(page, "Make them plain").click();
  await button(page, "Apply").click();

  await button(page, "Pod copied, Running").waitFor();
});

/** Types a command that opens the editor, and waits until that has the focus. */
async function edit(page: Page, command: string): Promise<void> {
  await page.getByRole("textbox", { name: "Command" }).click();
  await page.keyboard.type(`${command}\n`);
  await page.locator(".cm-focused").waitFor();
}

test.each(["vim", "vi", "nano"])("%s FILE opens the editor, and saving writes the file", async (program) => {
  const page = await host.open(full);

  await edit(page, `${program} pod.yaml`);
  await paste(page, pod("written", "1"));
  await page.keyboard.press("Control+S");
  await page.locator(".prompt textarea:focus").waitFor();
  await page.keyboard.type("kubectl apply -f pod.yaml\n");
  await button(page, "Pod written, Running").waitFor();

  await page.reload();
  await edit(page, `${program} pod.yaml`);
  expect(await editorText(page)).toBe(pod("written", "1"));
});

test("an edit leaves the editor's manifests alone, outlives a reload, and can be had back once closed", async () => {
  const page = await host.open(full);
  await write(page, "# mine");
  await page.getByRole("tab", { name: "Terminal" }).click();
  await edit(page, "vim notes");
  await page.keyboard.type("unsaved");

  await page.reload();
  await page.getByRole("tab", { name: "Editor" }).click();
  expect(await editorText(page)).toBe("unsaved");
  expect(await violations(page)).toEqual([]);
  await button(page, "Close without saving").click();
  expect((await run(page, "cat notes")).status).toBe(1);

  await button(page, "Go back").click();
  await button(page, "Save and close").click();
  expect((await run(page, "cat notes")).output).toBe("unsaved\n");
  await page.getByRole("tab", { name: "Editor" }).click();
  expect(await editorText(page)).toBe("# mine");
});

test("kubectl edit stays open while its text is refused, and changes the object once it is not", async () => {
  const page = await host.open(full, { viewport: { width: 1280, height: 1000 } });
  await enter(page, createWeb);

  await edit(page, "kubectl edit deployment web");
  await retype(page, "replicas: 3", 1, "-1");
  await page.keyboard.press("Control+S");
  await sees(page.getByRole("alert"), "spec.replicas");
  await retype(page, "replicas: -1", 2, "5");
  await button(page, "Save and close").click();

  await sees(page, "deployment.apps/web edited");
  await sees(page, "4 nodes · 5 pods");
  await page.reload();
  await sees(page, "4 nodes · 5 pods");
  expect(await page.getByRole("tab", { selected: true }).innerText()).toBe("Terminal");
});

test("kubectl edit of a pod's request offers to replace the pod, and then closes", async () => {
  const page = await host.open(full, { viewport: { width: 1280, height: 1000 } });
  await run(page, `kubectl create -f - <<EOF\n${pod("fixed", "100m")}EOF`);

  await edit(page, "kubectl edit pod fixed");
  await retype(page, "cpu: 100m", 4, "200m");
  await page.keyboard.press("Control+S");
  await button(page, "Replace the pod").click();

  expect(await cpuOf(page, "fixed")).toBe("200m");
  await page.getByRole("tab", { name: "Editor" }).click();
  await button(page, "Apply").waitFor();
});

test.each([
  ["kubectl top nodes", /NAME +CPU\(cores\) .*\ncontrol-plane +0m/],
  ["kubectl get nodes -o go-template='{{range .items}}{{.metadata.name}}/{{end}}'", "control-plane/node-1/node-2/node-3/"],
  ["kubectl get node node-1 --template={{.kind}}", /^Node\s*$/],
])("a tutorial's %s can be typed", async (command, output) => {
  const page = await host.open(full);

  await enter(page, command);

  expect(await page.locator(".output").textContent()).toMatch(output);
});

const promptOf = (page: Page) => page.getByRole("textbox", { name: "Command" });

test("an unfinished command survives a reload, and one that has run does not come back to the prompt", async () => {
  const page = await host.open(full);
  await promptOf(page).click();
  const typed = "kubectl apply -f - <<EOF\napiVersion: v1\nkind: Namespace\nmeta";
  await page.keyboard.type(typed);
  await expect.poll(() => promptOf(page).inputValue(), { timeout: 30_000 }).toBe(typed);

  await page.reload();
  await ready(page);

  expect(await promptOf(page).inputValue()).toBe(typed);
  await promptOf(page).press("Control+End");
  await page.keyboard.type("data: {name: mine}\nEOF\n");
  await sees(page, "namespace/mine created");
  await page.reload();
  await ready(page);
  expect(await promptOf(page).inputValue()).toBe("");
});

/** Keeps the core from hearing of anything until the returned function is called, as a long command does. */
async function holdTheCore(page: Page): Promise<() => Promise<void>> {
  const release = await page.evaluateHandle(() => {
    const { prototype } = Worker;
    const original = Object.getOwnPropertyDescriptor(prototype, "postMessage");
    const held: (() => void)[] = [];
    prototype.postMessage = function (this: Worker, ...message: [unknown]) {
      held.push(() => this.postMessage(...message));
    };
    return () => {
      Object.defineProperty(prototype, "postMessage", original);
      for (const send of held) send();
    };
  });
  return () => release.evaluate((letGo) => letGo());
}

test.each([
  { what: "a here-document", keys: "cat <<EOF\nhello\nEOF\n", ran: ["cat <<EOF"] },
  { what: "a continued line", keys: "echo one \\\ntwo\n", ran: ["echo one \\"] },
  { what: "an open quote", keys: "echo 'one\ntwo'\n", ran: ["echo 'one"] },
  { what: "a here-document that is given up", keys: "cat <<EOF\nhello\n", givesUp: true, ran: [] },
])("lines that are typed while the core is busy keep their order: $what", async ({ keys, givesUp, ran }) => {
  const page = await host.open(full);
  await ready(page);
  const before = await commands(page);
  await promptOf(page).click();
  const release = await holdTheCore(page);

  await page.keyboard.type(keys);
  if (givesUp) await page.keyboard.press("Control+C");
  await page.keyboard.type("echo after\nhalf");
  await release();

  await page.locator(".output", { hasText: /^after\s*$/ }).waitFor();
  expect(await commands(page)).toEqual([...before, ...ran, "echo after"]);
  expect(await promptOf(page).inputValue()).toBe("half");
});
