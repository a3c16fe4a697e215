import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { preview } from "vite";

export interface Server {
  /** Ends with a slash. */
  url: string;
  close(): Promise<void>;
}

/** Serves a folder on a free loopback port, as a static host would, to pages of any origin. */
export async function serve(folder: string, base = "/"): Promise<Server> {
  const server = await preview({
    configFile: false,
    appType: "mpa",
    base,
    build: { outDir: folder },
    preview: { host: "127.0.0.1", port: 0, cors: true },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/**
 * Starts the browser that BERTH_CHROMIUM names, or else a Chromium on PATH.
 * The headless shell opens no window around a page, which nearly halves the time of the tests.
 */
export function launchChromium(preferred = "chromium-headless-shell"): Promise<Browser> {
  const executablePath = process.env.BERTH_CHROMIUM ?? findOnPath(preferred) ?? findOnPath("chromium");
  if (!executablePath) throw new Error("chromium is not on PATH. Install it, or set BERTH_CHROMIUM to a browser.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Starts the browser that BERTH_FIREFOX names, or else the Firefox on PATH. It is driven by WebDriver BiDi. */
export async function launchFirefox(): Promise<Browser> {
  // Later Playwrights send a command that Firefox ESR lacks, emulation.setMediaFeaturesOverride, for every new page.
  const { firefox } = await import("playwright-for-firefox");
  const executablePath = process.env.BERTH_FIREFOX ?? findOnPath("firefox-esr") ?? findOnPath("firefox");
  if (!executablePath) throw new Error("firefox-esr is not on PATH. Install it, or set BERTH_FIREFOX to a browser.");
  // It would ask for an icon that no test page has, and report that the policy forbids it.
  const firefoxUserPrefs = { "browser.chrome.site_icons": false };
  return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs });
}

function findOnPath(name: string): string | undefined {
  return process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}
