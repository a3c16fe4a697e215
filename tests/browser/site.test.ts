import { afterAll, expect, test } from "vitest";
import { site } from "../paths.ts";
import { launchChromium, serve } from "./support.ts";

const [server, browser] = await Promise.all([serve(site), launchChromium()]);
afterAll(() => Promise.all([server.close(), browser.close()]));

test.each([
  ["", "Berth"],
  ["docs/contributing.html", "Contributing"],
])("the page /%s opens with no error and no request to another host", async (path, heading) => {
  const page = await browser.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(server.url).origin) faults.push(request.url());
  });

  await page.goto(server.url + path, { waitUntil: "networkidle" });

  expect(await page.getByRole("heading", { level: 1 }).first().textContent()).toContain(heading);
  expect(faults).toEqual([]);
});
