import { appendTo } from '@/lib/model/list-map'
import type { FormatName } from '@/lib/model/schema-terms'
import { baseName, resolvePath } from '../paths'
import { namesIn, type SchemaNames } from './imports'

/** A schema's text, and the file that holds it. */
export interface SchemaText {
  path: string
  format: FormatName
  text: string
}

function sharedLength(first: string, second: string): number {
  let length = 0
  while (length < first.length && first[length] === second[length]) length += 1
  return length
}

/** Finds what schemas import among the given ones, and nowhere else. */
export class ImportResolver<Target extends SchemaText> {
  private readonly names = new Map<SchemaText, SchemaNames>()
  private readonly index = new Map<string, Target[]>()

  constructor(targets: readonly Target[]) {
    for (const target of targets) {
      for (const label of [baseName(target.path), ...this.namesOf(target).defines]) {
        const key = `${target.format} ${label}`
        appendTo(this.index, key, target)
      }
    }
  }

  importsOf(importer: SchemaText): { name: string; target: Target }[] {
    return this.namesOf(importer).imports.flatMap((name) => {
      const nearness = ({ path }: Target): number => sharedLength(path, importer.path)
      const [target] = this.candidates(importer, name)
        .filter((candidate) => candidate !== importer)
        .sort((first, second) => nearness(second) - nearness(first))
      return target ? [{ name, target }] : []
    })
  }

  private candidates(importer: SchemaText, name: string): Target[] {
    const labelled = (label: string): Target[] => this.index.get(`${importer.format} ${label}`) ?? []
    if (importer.format === 'avro') {
      const roots = labelled(name).filter((target) => this.namesOf(target).defines[0] === name)
      return roots.length > 0 ? roots : labelled(name)
    }
    const namesakes = labelled(baseName(name))
    const beside = namesakes.filter(({ path }) => path === resolvePath(importer.path, name))
    if (importer.format === 'protobuf') {
      // An import is relative to an include folder, which no file names.
      return [...new Set([...beside, ...namesakes.filter(({ path }) => `/${path}`.endsWith(`/${name}`))])]
    }
    const [base] = this.namesOf(importer).defines
    const id = base && URL.canParse(name, base) ? new URL(name, base).href : name
    const identified = labelled(id).filter((target) => this.namesOf(target).defines[0] === id)
    return identified.length > 0 ? identified : beside
  }

  private namesOf(schema: SchemaText): SchemaNames {
    const names = this.names.get(schema) ?? namesIn(schema.format, schema.text)
    this.names.set(schema, names)
    return names
  }
}
