/** One JSON line on standard error. Standard output is kept for what scripts read. */
export function logError(event: string, error: unknown): void {
  const detail = error instanceof Error ? (error.stack ?? error.message) : String(error)
  process.stderr.write(`${JSON.stringify({ at: new Date().toISOString(), level: 'error', event, detail })}\n`)
}
