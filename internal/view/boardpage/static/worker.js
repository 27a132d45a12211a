// The engine in WebAssembly, off the page's thread. Go's own wasm_exec.js defines Go, and the engine defines answer.

/**
 * @typedef {object} Scope
 * @property {(script: string) => void} importScripts
 * @property {new () => {importObject: WebAssembly.Imports, run: (instance: WebAssembly.Instance) => void}} Go
 * @property {((name: string, question: string) => object) | undefined} answer
 */
const scope = /** @type {Scope} */ (/** @type {unknown} */ (self));
scope.importScripts("wasm_exec.js");

self.onmessage = async (/** @type {MessageEvent<{module: WebAssembly.Module, name: string, body: string}>} */ {data}) => {
  try {
    if (!scope.answer) {
      const go = new scope.Go();
      go.run(await WebAssembly.instantiate(data.module, go.importObject));
    }
    const reply = scope.answer?.(data.name, data.body);
    if (!reply) throw new Error("The engine has ended.");
    postMessage(reply);
  } catch (error) {
    reportError(error); // the page then replaces this worker
  }
};
