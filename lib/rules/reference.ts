import { PACKS } from './packs'
import type { Pack } from './policy'
import type { Rule } from './rule'

const APPLIES: Record<Pack, string> = {
  events: 'Applies to everything outside development.',
  kafka:
    'Applies to Kafka brokers and channels, and to their producers and consumers. A channel that states no protocol counts as Kafka.',
  sources:
    'Applies to a Source, to whatever came from a manifest, and to the events that a hit list keeps, with their schemas and channels.',
  live: 'Applies to a Kafka broker that is [connected](live-kafka.md), and to what the catalog has on it. No proposal causes drift, so it never blocks one, and takes no waiver.',
}

function rowOf({ id, requires, why, severity = 'error', fixed, appliesInDevelopment }: Rule): string {
  const traits = [severity, fixed && 'fixed', appliesInDevelopment && 'also in development'].filter(Boolean)
  return `| \`${id}\` | ${requires} | ${why} | ${traits.join(', ')} |`
}

/** The text of docs/rules.md. */
export function ruleReference(): string {
  const packs = Object.entries(PACKS).map(
    ([pack, rules]) =>
      `## Pack \`${pack}\`\n\n${APPLIES[pack as Pack]}\n\n| Id | Requires | Why | By default |\n|---|---|---|---|\n${rules.map(rowOf).join('\n')}\n`,
  )
  return [
    '<!-- Generated from lib/rules by `npm run docs:rules`. -->\n\n# Rules\n',
    'Ids are permanent. An error blocks publishing. The [policy](governance.md#the-policy) can change where and how hard a rule applies, and a [waiver](governance.md#waivers) excuses one finding. In production, neither works on a *fixed* rule.\n',
    ...packs,
  ].join('\n')
}
