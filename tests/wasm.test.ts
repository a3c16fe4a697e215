import { readFileSync } from "node:fs";
import instantiate from "#wasm";
import { expect, test } from "vitest";
import { wasm } from "./paths.ts";

test("a core that runs out of memory says so", async () => {
  const module = await instantiate({ wasmBinary: readFileSync(wasm), locateFile: (name) => name });
  const request = new TextEncoder().encode(JSON.stringify({ op: "start" }));
  const input = module._malloc(request.length);
  module.HEAPU8.set(request, input);
  // Nothing is written, so this takes addresses and hardly any memory.
  for (let size = 1 << 30; size > 0; size >>= 1) while (module._malloc(size) !== 0);

  expect(() => module._berth_call(input, request.length, 0, 0)).toThrow("There is no memory left");
});
