/** Unusable input or usage. The command line prints the message and exits 2. */
export class UsageError extends Error {
  // Each command is bundled with its own copy of this class, so it is told by name.
  override readonly name = 'UsageError'
}
