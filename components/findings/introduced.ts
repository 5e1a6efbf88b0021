import type { Finding } from '@/lib/model/finding'

/** What a change brings, without what was already so. */
export function introducedOf<Found extends Finding>(findings: readonly Found[] = []): Found[] {
  return findings.filter(({ status }) => status !== 'baseline')
}
