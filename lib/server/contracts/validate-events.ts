import { setImmediate as nextTurn } from 'node:timers/promises'
import * as z from 'zod'
import type { Catalog } from '@/lib/model/catalog'
import { LIMITS } from '@/lib/model/limits'
import { EventChecker } from '@/lib/runtime/event-checker'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'
import { text } from '../views/inputs'

const TURN_MS = 5

/** Its compiled checks serve every request until the catalog changes. */
const checkers = new WeakMap<Catalog, EventChecker>()

export const validateEvents = defineUseCase({
  summary: 'Check CloudEvents against their approved contracts, before they are published',
  permission: 'read',
  input: z.strictObject({
    events: z
      .array(z.unknown())
      .max(LIMITS.validatedEvents)
      .describe('Each a CloudEvent in structured mode, or its JSON text.'),
    channel: text.optional().describe('The default is any that carries the event.'),
  }),
  output: z.object({
    valid: z.boolean(),
    results: z
      .array(
        z.object({
          valid: z.boolean(),
          problems: z.array(z.object({ pointer: z.string(), message: z.string() })),
          unreadable: z.boolean().optional().describe('Its text is not JSON.'),
        }),
      )
      .describe('One for each event, in their order.'),
  }),
  async run({ events, channel: name }, { snapshot: { catalog } }) {
    const channel = name === undefined ? undefined : found(catalog.get('Channel', name), `Channel named "${name}"`)
    const checker = checkers.get(catalog) ?? new EventChecker(catalog)
    checkers.set(catalog, checker)
    const results = []
    let turnStart = performance.now()
    for (const event of events) {
      const verdict = checker.check(event, channel)
      results.push({ valid: verdict.problems.length === 0, ...verdict })
      if (performance.now() - turnStart < TURN_MS) continue
      await nextTurn()
      turnStart = performance.now()
    }
    return { valid: results.every(({ valid }) => valid), results }
  },
})
