import { Core } from "../../core.ts";

/** The first message is the WebAssembly, and each later one a Call. */
export interface Call {
  request: object;
  file?: Blob;
}

/**
 * Each Call gets one reply, in order. It is JSON, which the page parses faster than it would copy the objects.
 * After a failure the worker is of no more use.
 */
export type Report = { reply: string } | { progress: number } | { failure: string };

const report: (message: Report) => void = self.postMessage.bind(self);

self.onmessage = ({ data: wasm }: MessageEvent<ArrayBuffer>) => {
  let turn = Core.load(wasm, (progress) => {
    report({ progress });
  });
  self.onmessage = ({ data: { request, file } }: MessageEvent<Call>) => {
    turn = turn.then(async (core) => {
      report({ reply: core.callForJson(request, file && new Uint8Array(await file.arrayBuffer())) });
      return core;
    });
    turn.catch((error: unknown) => {
      report({ failure: String(error) });
    });
  };
};
