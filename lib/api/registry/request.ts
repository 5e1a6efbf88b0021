import type { Catalog } from '@/lib/model/catalog'
import { GLOBAL_SCOPE } from '@/lib/model/subjects'
import { RegistryError } from '@/lib/server/registry/errors'
import { nameInContext, type VersionChoice, withoutAlias } from '@/lib/server/registry/subjects'
import type { Call } from '@/lib/server/use-case'

/** A schema's text, which is sent as it is and not as a JSON string. */
export class BareText {
  constructor(readonly text: string) {}
}

/** What a route is asked. */
export class RegistryRequest {
  constructor(
    readonly call: Call,
    /** From a path that begins `/contexts/.name`. */
    readonly context: string,
    readonly params: Record<string, string>,
    readonly query: URLSearchParams,
    readonly body: unknown,
    readonly takesNewFields: boolean,
  ) {}

  get catalog(): Catalog {
    return this.call.store.known.catalog
  }

  /** The path's subject as it is written, or the context where the path has none. */
  get scope(): string {
    const name = nameInContext(this.params.subject ?? '', this.context)
    return name === '' || name === ':.__GLOBAL:' ? GLOBAL_SCOPE : name
  }

  get subject(): string {
    return withoutAlias(this.catalog, nameInContext(this.params.subject ?? '', this.context))
  }

  get version(): VersionChoice {
    const { version = '' } = this.params
    if (version.toLowerCase() === 'latest' || version === '-1') return 'latest'
    if (/^0*[1-9]\d{0,9}$/.test(version) && Number(version) < 2 ** 31) return Number(version)
    const message = `The specified version '${version}' is not a valid version id. Allowed values are between [1, 2^31-1] and the string "latest".`
    throw new RegistryError('invalidVersion', message)
  }

  /** Python writes `True`. */
  flag(name: string): boolean {
    return this.query.get(name)?.toLowerCase() === 'true'
  }

  page<Item>(items: readonly Item[], most = Infinity): Item[] {
    const offset = Math.max(Math.trunc(Number(this.query.get('offset'))) || 0, 0)
    const limit = Math.trunc(Number(this.query.get('limit')))
    return items.slice(offset, offset + (limit > 0 && limit < most ? limit : most))
  }
}

export type Routes = Record<`${'GET' | 'POST' | 'PUT' | 'DELETE'} /${string}`, (request: RegistryRequest) => unknown>
