/** The day in UTC, as YYYY-MM-DD. Days written so compare as text. */
export function dayOf(instant: Date): string {
  return instant.toISOString().slice(0, 10)
}
