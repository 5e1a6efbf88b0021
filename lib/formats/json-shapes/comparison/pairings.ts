// Lines up the places of a writer and a reader that describe the same value. The verdict does not rest on this: it only
// says where to look for breaks and changes of meaning, and the solver then proves each one from the root.
import { spend } from '../budget'
import { isClosed, isListed } from '../declared'
import type { Likeness } from '../likeness'
import { inPlace, itemShapes, possiblePartsOf, propertyShapes } from '../parts'
import { listValues } from '../requirements'
import { allOf, Kind, not, shapeOf, withEntry, withItem, withProperty, withSomeItem } from '../shape'
import type { Conditional, Shape } from '../shape'
import { additionalNames } from '../solver/faults'
import { discriminatorsOf } from '../discriminators'
import { namesIn, partnerFinder, variantsOf, type Variant } from './variants'

/** How to get from the root of a payload to a place. */
export interface Route {
  field: string
  /** The root's shape that puts such a value at the place. `isRejected` also rules out the reader's other branches. */
  wrap(value: Shape, isRejected: boolean): Shape
  /** The steps into the payload. Absent ones stand for any item or entry. */
  steps: readonly (string | number | undefined)[]
  condition?: string
  /** Set where the place is inside the field, which has no path of its own. */
  member?: 'An item of' | 'A value in'
}

export interface Site {
  route: Route
  writerShapes: readonly Shape[]
  readerShapes: readonly Shape[]
  /** The nearest shapes that exist, for where a side says nothing of this place. */
  writerAt: Shape
  readerAt: Shape
  /** The pairing of the object or array that holds this value. */
  holder?: Pairing
}

export interface Pairing extends Site {
  /** The kinds of value that this is about. */
  kinds: number
  writer: Variant
  /** Absent when the reader has nothing for such values. */
  reader?: Variant
  /** Whether the reader takes these kinds in some other variant. */
  hasKinds: boolean
  /** The names that the reader lists and the writer never sends. */
  unsent: string[]
}

export function fieldPath(parent: string, name: string): string {
  return parent ? `${parent}.${name}` : name
}

function conditionText({ if: test, trigger }: Conditional, holds: boolean): string {
  if (trigger !== undefined) return `"${trigger}" is present`
  const [tag, other] = discriminatorsOf(test)
  if (!tag || other) return `its "if" ${holds ? 'holds' : 'does not hold'}`
  return `"${tag[0]}" is ${holds ? '' : 'not '}${listValues(tag[1])}`
}

export class Pairings {
  readonly found: Pairing[] = []
  private readonly visited = new Set<string>()
  private readonly sites: Site[] = []

  constructor(
    private readonly likeness: Likeness,
    private readonly isDeclared: boolean,
  ) {}

  /** Breadth first, so that a shared definition is reported under its shortest path. */
  collect(reader: Shape, writer: Shape): void {
    const route = { field: '', wrap: (value: Shape) => value, steps: [] }
    this.sites.push({ route, writerShapes: [writer], readerShapes: [reader], writerAt: writer, readerAt: reader })
    for (const site of this.sites) this.visit(site)
  }

  private visit(site: Site): void {
    const { writerShapes, readerShapes } = site
    const idsOf = (shapes: readonly Shape[], at: Shape): string => shapes.map(({ id }) => id).join() || `@${at.id}`
    const isImplicit = writerShapes.length === 0 || readerShapes.some(({ kinds }) => kinds === 0)
    const key = `${idsOf(writerShapes, site.writerAt)} ${idsOf(readerShapes, site.readerAt)} ${isImplicit ? site.route.steps.at(-1) : ''}`
    if (this.visited.has(key)) return
    this.visited.add(key)
    spend(30)

    const writers = variantsOf(writerShapes, readerShapes, this.likeness)
    const partnerFor = partnerFinder(writers, variantsOf(readerShapes, writerShapes, this.likeness), this.likeness)
    for (const writer of writers) {
      const kindsByPartner = new Map<Variant | boolean, number>()
      for (const kind of Object.values(Kind)) {
        if (!(writer.kinds & kind)) continue
        const partner = partnerFor(writer, kind)
        kindsByPartner.set(partner, (kindsByPartner.get(partner) ?? 0) | kind)
      }
      // A value of a kind that the reader lacks makes the plainest witness, so it comes first.
      for (const [partner, kinds] of [...kindsByPartner].sort(([a], [b]) => Number(!!a) - Number(!!b))) {
        const reader = typeof partner === 'boolean' ? undefined : partner
        const route = this.narrowed(site, writer, kinds, !!reader?.chosen.length || partner === true)
        const pairing = { ...site, route, kinds, writer, reader, hasKinds: !!partner, unsent: [] }
        this.found.push(pairing)
        if (reader) this.descend(pairing, reader)
      }
    }
  }

  private narrowed({ route, readerShapes }: Site, { chosen }: Variant, kinds: number, hasOthers: boolean): Route {
    const given = [...chosen, shapeOf({ kinds })]
    const rejected = hasOthers ? [not(allOf(readerShapes))] : []
    return {
      ...route,
      wrap: (value, isRejected) => route.wrap(allOf([...given, value, ...(isRejected ? rejected : [])]), isRejected),
    }
  }

  private add(from: Pairing, writerShapes: Shape[], readerShapes: Shape[], route: Route): void {
    const [writerAt = from.writerAt, readerAt] = [writerShapes[0], readerShapes[0]]
    if (readerAt) this.sites.push({ route, writerShapes, readerShapes, writerAt, readerAt, holder: from })
  }

  private enter(
    from: Pairing,
    step: Route['steps'][0],
    wrap: (value: Shape) => Shape,
    written: Shape[],
    read: Shape[],
  ): void {
    const { route } = from
    const isItem = from.writer.parts.some(({ array }) => array) || from.kinds === Kind.array
    this.add(from, written, read, {
      field: typeof step === 'string' ? fieldPath(route.field, step) : route.field,
      wrap: (value, isRejected) => route.wrap(wrap(value), isRejected),
      member: typeof step === 'string' ? undefined : isItem ? 'An item of' : 'A value in',
      steps: [...route.steps, step],
      condition: route.condition,
    })
  }

  private descend(pairing: Pairing, reader: Variant): void {
    if (pairing.kinds & Kind.object) this.enterProperties(pairing, reader)
    if (pairing.kinds & Kind.array) this.enterItems(pairing, reader)
    const given = pairing.writer.parts.flatMap(({ logic }) => logic?.conditionals ?? [])
    for (const rule of reader.parts.flatMap(({ logic }) => logic?.conditionals ?? [])) {
      if (given.some((other) => this.likeness.conditionalsAlike(other, rule))) continue
      const counterpart = given.find((other) => this.likeness.alike(other.if, rule.if))
      for (const branch of ['then', 'else'] as const) {
        const { route, writerShapes, writer } = pairing
        const guard = branch === 'then' ? rule.if : not(rule.if)
        const written = [...writerShapes, ...writer.chosen, counterpart?.[branch]].filter((shape) => !!shape)
        this.add(
          pairing,
          written,
          [rule[branch]].filter((shape) => !!shape),
          {
            ...route,
            wrap: (value, isRejected) => route.wrap(allOf([guard, value]), isRejected),
            condition: conditionText(rule, branch === 'then'),
          },
        )
      }
    }
  }

  private enterProperties(pairing: Pairing, reader: Variant): void {
    const { parts } = pairing.writer
    const conditional = parts.flatMap((part) => (part.logic?.conditionals ? inPlace(part) : []))
    const possible = [...parts, ...possiblePartsOf([...conditional, ...pairing.writer.undecided])]
    const closed = this.isDeclared && isClosed(possible)
    const read = [...reader.parts]
    for (const { logic } of reader.parts) {
      const rest = logic?.unevaluatedProperties
      if (rest) read.push(unevaluatedAsAdditional(reader.parts, rest))
    }
    const visit = (name: string): void => {
      const [writerShapes, readerShapes] = [propertyShapes(parts, name), propertyShapes(read, name).filter(isRule)]
      if (this.likeness.allAlike(writerShapes, readerShapes)) return
      if (closed && !isListed(possible, name)) pairing.unsent.push(name)
      else this.enter(pairing, name, (value) => withProperty(name, value), writerShapes, readerShapes)
    }
    const readNames = namesIn(reader.parts)
    for (const name of readNames) visit(name)
    if (!read.some(({ object }) => object?.additional ?? object?.patterns)) return
    const writtenNames = namesIn(possible)
    for (const name of writtenNames) if (!readNames.has(name)) visit(name)

    const unmentioned = shapeOf({ logic: { excluded: [...readNames, ...writtenNames] } })
    const written = nameClasses(parts)
    if (!closed && !parts.some(({ object }) => object?.additional)) written.push([unmentioned, undefined])
    for (const [readerName, readerShape] of nameClasses(read)) {
      for (const [writerName, writerShape] of written) {
        if (!readerShape || (writerShape && this.likeness.alike(writerShape, readerShape))) continue
        const name = allOf([unmentioned, readerName, writerName])
        this.enter(pairing, undefined, (value) => withEntry(name, value), writerShape ? [writerShape] : [], [
          readerShape,
        ])
      }
    }
  }

  private enterItems(pairing: Pairing, reader: Variant): void {
    const { parts } = pairing.writer
    const tail = Math.max(0, ...[...parts, ...reader.parts].map(({ array }) => array?.prefix.length ?? 0))
    for (let index = 0; index <= tail; index++) {
      const [written, read] = [itemShapes(parts, index), itemShapes(reader.parts, index)]
      if (this.likeness.allAlike(written, read)) continue
      if (index < tail) this.enter(pairing, index, (value) => withItem(index, value), written, read)
      else this.enter(pairing, undefined, (value) => withSomeItem(tail, value), written, read)
    }
  }
}

const EVALUATED = shapeOf({})
const isRule = (shape: Shape): boolean => shape !== EVALUATED

/** Leaves alone every name that any branch lists, so that it never claims more than the keyword does. */
function unevaluatedAsAdditional(parts: readonly Shape[], additional: Shape): Shape {
  const possible = possiblePartsOf(parts)
  if (possible.some(({ object }) => object?.additional ?? object?.patterns)) return EVALUATED
  const properties = new Map([...namesIn(possible)].map((name) => [name, EVALUATED]))
  return shapeOf({ object: { properties, additional } })
}

/** The rules for properties that are not listed by name, each with the names that it covers. */
function nameClasses(parts: readonly Shape[]): [names: Shape, value: Shape | undefined][] {
  return parts.flatMap(({ object }) => {
    const classes = (object?.patterns ?? []).map(({ pattern, shape }): [Shape, Shape] => [
      shapeOf({ string: { pattern } }),
      shape,
    ])
    return object?.additional ? [...classes, [additionalNames(object), object.additional]] : classes
  })
}
