// Emscripten's loader for web/core/.
declare module "tactus-core" {
  export interface Core {
    HEAPU8: Uint8Array;
    _reserveRequest(byteCount: number): number;
    _answerRequest(): void;
  }
  export default function load(options: {
    wasmBinary: Uint8Array;
    send: (message: Uint8Array) => void;
  }): Promise<Core>;
}
