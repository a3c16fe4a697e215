import { join } from "node:path";

/** The repository, and what `make` builds in it. */
export const root = join(import.meta.dirname, "..");
export const program = join(root, "build/native/berth");
export const wasm = join(root, "build/wasm/berth.wasm");
export const site = join(root, "build/site");
export const embed = join(root, "build/embed");
