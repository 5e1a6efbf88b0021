// Changes that leave the bytes alone, but that somebody may depend on.
import type { Report } from './report'
import { optionOf, placeOf, type Enum, type Message, type Method, type ProtoFile } from './types'

/** The first number that `old` reserves, and `next` neither reserves nor uses. Both lists of ranges are sorted. */
function firstUnreserved(old: Message | Enum, next: Message | Enum): number | undefined {
  const members = next.kind === 'enum' ? next.values : next.fields
  const taken = [...next.reserved, ...members.map(({ number }) => ({ from: number, to: number }))].sort(
    (a, b) => a.from - b.from,
  )
  let at = 0
  for (const { from, to } of old.reserved) {
    let number = from
    for (let range = taken[at]; range && range.from <= number && number <= to; range = taken[at]) {
      number = Math.max(number, range.to + 1)
      // A long range may cover the next reservation too.
      if (range.to <= to) at++
    }
    if (number <= to) return number
  }
  return undefined
}

export function reportLostReservations(report: Report, old: Message | Enum, next: Message | Enum, field: string): void {
  const number = old.reserved.length > 0 ? firstUnreserved(old, next) : undefined
  if (number !== undefined)
    report.caution({ kind: 'unreserved', owner: next, what: `the number ${number}` }, field, placeOf(next))
  for (const name of old.reservedNames) {
    if (!next.reservedNames.has(name))
      report.caution({ kind: 'unreserved', owner: next, what: `the name "${name}"` }, field, placeOf(next))
  }
}

function signatureOf(method: Method): string {
  return [
    method.streams,
    method.typeNames,
    optionOf(method, 'idempotency_level')?.value ?? 'IDEMPOTENCY_UNKNOWN',
  ].join()
}

export function reportFileChanges(report: Report, old: ProtoFile, next: ProtoFile): void {
  if (old.package !== next.package) {
    report.caution({ kind: 'renamed', subject: 'The package', from: old.package, to: next.package }, '', {
      pointer: '',
    })
  }
  const methods = new Map(
    next.services.flatMap((service) => service.methods.map((method) => [`${service.name}.${method.name}`, method])),
  )
  for (const service of old.services) {
    for (const method of service.methods) {
      const name = `${service.name}.${method.name}`
      const kept = methods.get(name)
      if (kept && signatureOf(kept) === signatureOf(method)) continue
      report.caution({ kind: 'method', name, isRemoved: !kept }, '', { pointer: `/services/${service.name}` })
    }
  }
}
