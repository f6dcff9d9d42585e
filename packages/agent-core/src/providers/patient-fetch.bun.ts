/** The part of undici, which is Node's fetch, that sends a request. */
interface Dispatcher {
  dispatch(options: object, handler: unknown): boolean;
}

/** Goes through the process's own dispatcher, so that a proxy that the program set up still applies. */
const patientDispatcher: Dispatcher = {
  dispatch(options, handler) {
    const protocol = Number.parseInt(process.versions.undici ?? "", 10) >= 8 ? 2 : 1;
    const usual: Dispatcher = Reflect.get(globalThis, Symbol.for(`undici.globalDispatcher.${protocol}`));
    return usual.dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler);
  },
};

/** Both Bun's fetch and Node's give up after five quiet minutes unless told not to. */
export function patientFetch(url: string | URL, init?: RequestInit): Promise<Response> {
  const patience: object = process.versions.bun ? { timeout: false } : { dispatcher: patientDispatcher };
  return fetch(url, { ...init, ...patience });
}
