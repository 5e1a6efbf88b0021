/** For polling a server that is recovering from a fault. */
export const PATIENTLY = { timeout: 30_000, interval: 20 }
