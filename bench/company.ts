import { execFileSync } from 'node:child_process'
import { keyOf, type Kind, type ResourceKey } from '@/lib/model/keys'
import { appendTo } from '@/lib/model/list-map'
import type { Resource, ResourceOf } from '@/lib/model/resource'
import type { Instance, Person } from '@/lib/testing/instance'
import { ASPECTS, estate, NOUNS } from './estate'
import { pick, RUN_SEED } from './seeded'

export const OWN_TEAM = 'billing'

/** A running instance that holds the estate, once or several times over. */
export class Company {
  private readonly byKind = new Map<Kind, Resource[]>()
  private readonly changed = new Set<string>()
  estates = 0
  approver!: Person

  constructor(readonly instance: Instance) {}

  async addEstate(): Promise<void> {
    const { resources, files } = estate(RUN_SEED + this.estates, this.estates++)
    const { added } = await this.instance.admin('POST /imports', { files })
    if (added !== resources.length) throw new Error(`Only ${added} of ${resources.length} resources were imported.`)
    for (const resource of resources) appendTo(this.byKind, resource.kind, resource)
    this.approver ??= await this.instance.addPerson('approver', ['approver'], [OWN_TEAM])
  }

  any<K extends Kind>(kind: K): ResourceOf<K> {
    return pick(this.byKind.get(kind) ?? []) as ResourceOf<K>
  }

  anyKey(...kinds: Kind[]): ResourceKey {
    return keyOf(this.any(pick(kinds)))
  }

  /** An Avro schema with one more field. With `owner` it is one that no earlier call gave, so it can be published. */
  withField(name: string, owner?: string): ResourceOf<'Schema'> {
    const schemas = (this.byKind.get('Schema') ?? []) as ResourceOf<'Schema'>[]
    const schema = pick(
      schemas.filter(
        (held) => held.format === 'avro' && held.owner === (owner ?? held.owner) && !this.changed.has(held.name),
      ),
    )
    if (owner) this.changed.add(schema.name)
    const record = JSON.parse(schema.text) as { fields: object[] }
    record.fields.push({ name, type: 'string', doc: 'A late addition.', default: '' })
    return { ...schema, text: JSON.stringify(record, null, 2) }
  }

  async page(path: string): Promise<string> {
    const { url, admin } = this.instance
    const response = await fetch(url + path, { headers: { cookie: admin.cookie }, redirect: 'manual' })
    if (!response.ok) throw new Error(`${path} answered ${response.status}.`)
    return response.text()
  }

  residentMegabytes(): number {
    return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(this.instance.pid)], { encoding: 'utf8' })) / 1024
  }
}

export function anyQuery(): string {
  const [noun, aspect] = [pick(NOUNS), pick(ASPECTS)]
  return pick([
    noun,
    noun.slice(0, 3),
    `${noun}_${aspect}`,
    `${noun} ${pick(NOUNS)}`,
    `${noun.slice(0, 2)}x${noun.slice(3)} ${aspect}`,
    `field:${noun}_${aspect}`,
    `tag:pii ${noun}`,
    `tag:pii owner:${OWN_TEAM} kind:event`,
  ])
}
