// The module that Emscripten makes of bridge.cpp. package.json gives it the name "#wasm".

export interface Options {
  wasmBinary: ArrayBuffer | Uint8Array;
  locateFile: (name: string) => string;
  onProgress?: ((fraction: number) => void) | undefined;
}

export interface Module {
  /** Replaced whenever memory grows, so never keep it across a call. */
  readonly HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(address: number): void;
  _berth_call(request: number, requestSize: number, payload: number, payloadSize: number): number;
  _berth_reply_size(): number;
}

export default function instantiate(options: Options): Promise<Module>;
