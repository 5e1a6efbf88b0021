import type { Witness } from '@/lib/model/finding'
import { LIMITS } from '@/lib/model/limits'
import type { Direction, Mismatch, SchemaPlace } from '../format'
import { SIDES_BY_AGE, type AvroMismatch, type Disagreement } from './mismatch'
import { pathOf, placesOf, Witnesses, type Trail } from './trail'
import type { AvroSchema } from './types'

/** Where a mismatch stands, if not at the end of its trail. */
export interface Site {
  reader: SchemaPlace
  writer: SchemaPlace
  /** A field that only one side has. */
  name?: string
}

/** Collects the mismatches of one comparison. Nothing is worked out for witnesses until one is needed. */
export class Report {
  readonly mismatches: AvroMismatch[] = []
  readonly counts = { rejected: 0, misread: 0, undecided: 0, caution: 0, note: 0 }
  private knownWitnesses?: Witnesses

  constructor(
    private readonly writer: AvroSchema,
    private readonly direction: Direction,
  ) {}

  get witnesses(): Witnesses {
    return (this.knownWitnesses ??= new Witnesses(this.writer))
  }

  add(
    effect: Mismatch['effect'],
    facts: Disagreement,
    trail: Trail,
    witness?: (witnesses: Witnesses) => Witness | undefined,
    site?: Site,
  ): void {
    if (this.counts[effect]++ >= LIMITS.breaks) return
    const { reader, writer, name }: Site = site ?? placesOf(trail)
    const path = pathOf(trail, SIDES_BY_AGE[this.direction][1])
    const field = (name === undefined ? path : [...path, name]).join('.')
    const rename = facts.kind === 'renamed' || facts.kind === 'respelled'
    const build = (): Witness | undefined => witness?.(this.witnesses)
    this.mismatches.push({
      ...facts,
      effect,
      field,
      reader,
      writer,
      rename,
      get witness() {
        return build()
      },
    })
  }
}
