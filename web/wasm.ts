import url from "../build/wasm/berth.wasm?url&no-inline";

/** Where berth.wasm is: beside the built script, or wherever a user's bundler has moved it. */
export const wasmUrl = url;

export async function download(address: string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: HTTP ${response.status}`);
  return response;
}
