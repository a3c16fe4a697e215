import type { Exchange, Result } from "./package/index.d.ts";

/** Several commands as one, the way a shell reports a script. */
export function resultOf(exchanges: Exchange[]): Result {
  return { output: exchanges.map(({ output }) => output).join(""), status: exchanges.at(-1)?.status ?? 0 };
}
