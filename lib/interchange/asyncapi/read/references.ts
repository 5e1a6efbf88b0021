import type { Finding } from '@/lib/model/finding'
import { fromPointer, isJsonObject, percentDecoded, type Json } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import { resolvePath } from '../../paths'
import { childOf, identityOf, placeOf, type Spot, type Tree } from './part'

/** A given file, or why it cannot be read. Undefined for a file that was not given. */
export type OpenFile = (path: string) => Tree | Finding | undefined

const ELSEWHERE = /^([a-z][a-z\d+.-]*:|[\\/])/i

export const referenceIn = (value: Json | undefined): string | undefined =>
  isJsonObject(value) && typeof value.$ref === 'string' ? value.$ref : undefined

/** An address may hold a password or a token. */
const shown = (reference: string): string => reference.replace(/\/\/[^/]*@/, '//').replace(/\?[^#]*/, '')

/** The file that a reference means. Undefined for an address or an absolute path, which are never followed. */
export function fileOf(from: string, reference: string): string | undefined {
  const [path = ''] = reference.split('#')
  if (ELSEWHERE.test(path)) return undefined
  return path === '' ? from : resolvePath(from, percentDecoded(path))
}

/** Follows `$ref`s among the given files, and collects what is wrong with the documents. */
export class References {
  /** Characters that payloads may still copy. */
  allowance: number = LIMITS.payloadsLength
  private readonly reported = new Map<string, Finding>()
  private readonly passing = new Set<string>()
  private readonly passed = new Map<string, Spot | undefined>()

  constructor(readonly open: OpenFile) {}

  get findings(): Finding[] {
    return [...this.reported.values()]
  }

  report(spot: Spot, finding: Pick<Finding, 'rule' | 'severity' | 'message' | 'fix'>): undefined {
    const key = `${identityOf(spot)} ${finding.message}`
    if (!this.reported.has(key)) this.reported.set(key, { ...finding, ...placeOf(spot) })
    return undefined
  }

  /** Where a chain of references ends. A pointer that the file lacks is also tried from `schemaRoot`. */
  follow(start: Spot, schemaRoot?: Spot): Spot | undefined {
    let spot: Spot | undefined = start
    for (let steps = 0; spot; steps += 1) {
      const reference = referenceIn(spot.value)
      if (reference === undefined) return spot
      if (steps > LIMITS.nesting) return this.refuse(start, 'leads only to other references, without end')
      spot = this.step(spot, reference, schemaRoot, steps)
    }
    return undefined
  }

  /** One reference, whose target may be another. */
  step(from: Spot, reference: string, schemaRoot?: Spot, depth = 0): Spot | undefined {
    const path = fileOf(from.tree.path, reference)
    if (path === undefined) {
      return this.report(childOf(from, '$ref'), {
        rule: 'asyncapi/reference',
        severity: 'warning',
        message: `${shown(reference)} lies outside the given files, so it was not followed.`,
        fix: 'Save it beside the document, and refer to it by a relative path.',
      })
    }
    const tree = path === from.tree.path ? from.tree : this.open(path)
    if (!tree) return this.refuse(from, `names ${path}, which is not among the given files`)
    if ('rule' in tree) return undefined

    const fragment = percentDecoded(/#(.*)/s.exec(reference)?.[1] ?? '')
    // A document has no meaning as a schema, so in a payload `#` is the payload.
    if (reference === '#' && schemaRoot && isJsonObject(tree.document) && 'asyncapi' in tree.document) return schemaRoot
    const roots = [{ tree, pointer: '', value: tree.document }, ...(schemaRoot?.tree === tree ? [schemaRoot] : [])]
    const target = roots.map((root) => this.descend(root, fragment, depth)).find((spot) => spot?.value !== undefined)
    return /^(\/|$)/.test(fragment) && target ? target : this.refuse(from, 'points to nothing')
  }

  /** A pointer may pass through a reference, as `#/channels/a/messages/b` does when the channel is one. */
  private descend(root: Spot, pointer: string, depth: number): Spot | undefined {
    let spot: Spot | undefined = root
    let steps = depth
    for (const key of fromPointer(pointer)) {
      while (spot && childOf(spot, key).value === undefined) {
        const reference = referenceIn(spot.value)
        const identity = identityOf(spot)
        if (reference === undefined || this.passing.has(identity) || (steps += 1) > LIMITS.nesting) return undefined
        if (!this.passed.has(identity)) {
          this.passing.add(identity)
          this.passed.set(identity, this.step(spot, reference, undefined, steps))
          this.passing.delete(identity)
        }
        spot = this.passed.get(identity)
      }
      spot &&= childOf(spot, key)
    }
    return spot
  }

  private refuse(from: Spot, problem: string): undefined {
    const message = `The reference ${shown(referenceIn(from.value) ?? '')} ${problem}.`
    return this.report(childOf(from, '$ref'), { rule: 'asyncapi/reference', severity: 'error', message })
  }
}
