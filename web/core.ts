import instantiate, { type Module } from "#wasm";

/** One session of the C++ core, running as WebAssembly in a worker or in Node. */
export class Core {
  readonly #module: Module;

  private constructor(module: Module) {
    this.#module = module;
  }

  /** `wasm` holds the bytes of berth.wasm. During a long call, `onProgress` gets fractions from 0 to 1. */
  static async load(wasm: ArrayBuffer | Uint8Array, onProgress?: (fraction: number) => void): Promise<Core> {
    // Without locateFile the module works out a URL that it never fetches, and that throws in a blob: worker.
    return new Core(await instantiate({ wasmBinary: wasm, locateFile: (name) => name, onProgress }));
  }

  /**
   * Answers a request. `payload` carries a large file beside it, to spare the file being escaped as JSON.
   * Bad input is reported in the reply. After an exception, the instance must not be used again.
   */
  call(request: object, payload?: Uint8Array): unknown {
    return JSON.parse(this.callForJson(request, payload));
  }

  /** As `call`, but leaves the reply as text. */
  callForJson(request: object, payload: Uint8Array = new Uint8Array()): string {
    const module = this.#module;
    const json = new TextEncoder().encode(JSON.stringify(request));
    const size = json.length + payload.length;
    const input = unsigned(module._malloc(size));
    if (input === 0) throw new RangeError(`There is no memory left for an input of ${size} bytes.`);
    module.HEAPU8.set(json, input);
    module.HEAPU8.set(payload, input + json.length);

    const reply = unsigned(module._berth_call(input, json.length, input + json.length, payload.length));
    module._free(input);
    return new TextDecoder().decode(module.HEAPU8.subarray(reply, reply + module._berth_reply_size()));
  }
}

/** An address above 2 GiB reaches JavaScript as a negative number. */
function unsigned(address: number): number {
  return address >>> 0;
}
