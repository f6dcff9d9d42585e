/** Bun's fetch gives up after five idle minutes unless told not to. Node ignores the option. */
export function patientFetch(url: string, init: RequestInit): Promise<Response> {
  const patient = { ...init, timeout: false };
  return fetch(url, patient);
}
