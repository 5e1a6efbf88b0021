import { findRenames } from '../../renames'
import { typeLabel } from '../fields'
import { propertyShapes } from '../parts'
import type { Shape } from '../shape'
import type { Renaming } from './mismatch'
import type { Pairing } from './pairings'
import { namesIn } from './variants'

export function declarationOf(parts: readonly Shape[], name: string): Shape | undefined {
  return parts.find(({ object }) => object?.properties.has(name))?.object?.properties.get(name)
}

const known = new WeakMap<Pairing, Renaming[]>()

export function renamingsIn(pairing: Pairing): Renaming[] {
  let renamings = known.get(pairing)
  if (!renamings) known.set(pairing, (renamings = findRenamings(pairing)))
  return renamings
}

function findRenamings({ writer, reader, route }: Pairing): Renaming[] {
  // Under a condition, a schema lists only some of the properties.
  if (!reader || route.condition !== undefined) return []
  const isRead = (name: string): boolean => reader.parts.some(({ object }) => object?.properties.has(name))
  const losesNone = ({ object }: Shape): boolean => {
    for (const name of object?.properties.keys() ?? []) if (!isRead(name)) return false
    return true
  }
  if (writer.parts.every(losesNone)) return []
  const [written, read] = [namesIn(writer.parts), namesIn(reader.parts)]
  const members = (parts: readonly Shape[], own: Set<string>, others: Set<string>): { name: string; type: string }[] =>
    [...own].map((name) => ({ name, type: others.has(name) ? '' : typeLabel(propertyShapes(parts, name)) }))
  return findRenames(members(writer.parts, written, read), members(reader.parts, read, written)).flatMap(
    ([from, to]) => {
      const [writerProperty, readerProperty] = [
        declarationOf(writer.parts, from.name),
        declarationOf(reader.parts, to.name),
      ]
      return writerProperty && readerProperty
        ? { written: from.name, read: to.name, writerProperty, readerProperty }
        : []
    },
  )
}
