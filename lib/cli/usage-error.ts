/** Unusable input or usage. The command line prints the message and exits 2. */
export class UsageError extends Error {}
