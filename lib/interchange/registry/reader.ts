import type * as z from 'zod'
import { absentOn, type RegistryClient, RemoteError } from './client'
import * as wire from './wire'

const PAGE = 1000
/** How registries say that they lack a thing, or the whole endpoint. */
export const LACKING = [404, 405, 501]
const NOT_UNDERSTOOD = [400, 422]

export function subjectPath(subject: string): string {
  // An address would resolve these two, and so name something else.
  if (/^\.{0,2}$/.test(subject)) throw new RemoteError(`No address can name the subject "${subject}".`, 400)
  return encodeURIComponent(subject)
}

export function rowKey({ subject, version }: Pick<wire.Row, 'subject' | 'version'>): string {
  return `${version} ${subject}`
}

/** The reads of the API, evened out across Confluent's versions, Karapace and Apicurio. */
export class RegistryReader {
  /** Set once the registry has turned out not to know `deleted=true`. */
  hidesDeleted = false
  private mostVersionsAPage = 0

  constructor(readonly client: RegistryClient) {}

  /** Apart from the default one. */
  async contexts(): Promise<string[]> {
    const listed = await this.pages('/contexts?', wire.names, String).catch(absentOn(...LACKING, ...NOT_UNDERSTOOD))
    return (listed ?? []).filter((context) => /^\.[^:]+$/.test(context))
  }

  /** Deleted ones included. */
  async subjects(contexts: readonly string[]): Promise<string[]> {
    const prefixes = ['', ...contexts.map((context) => `subjectPrefix=${encodeURIComponent(`:${context}:`)}&`)]
    const found: string[][] = []
    for (const prefix of prefixes) {
      found.push(await this.withDeleted((flag) => this.pages(`/subjects?${prefix}${flag}`, wire.names, String)))
    }
    return [...new Set(found.flat())]
  }

  async versions(subject: string, which: 'live' | 'all'): Promise<number[]> {
    const list = (flag: string): Promise<number[]> =>
      this.pages(`/subjects/${subjectPath(subject)}/versions?${flag}`, wire.numbers, String, ({ length }) => {
        // A page that is shorter than some other was not cut off, which spares most subjects a second request.
        this.mostVersionsAPage = Math.max(this.mostVersionsAPage, length)
        return length < this.mostVersionsAPage
      })
    return (await (which === 'all' ? this.withDeleted(list) : list('')).catch(absentOn(404))) ?? []
  }

  version(subject: string, version: number): Promise<wire.Row | undefined> {
    const path = `/subjects/${subjectPath(subject)}/versions/${version}`
    return this.client.call(this.hidesDeleted ? path : `${path}?deleted=true`, wire.row).catch(absentOn(404))
  }

  /** As many versions as the registry will list in bulk. It saves requests, and nothing relies on its being whole. */
  async bulk(hasContexts: boolean): Promise<Map<string, wire.Row>> {
    const path = `/schemas?${hasContexts ? 'subjectPrefix=%3A*%3A&' : ''}deleted=true&`
    const listed = await this.pages(path, wire.rows, rowKey).catch((error: unknown) => {
      if (error instanceof RemoteError) return []
      throw error
    })
    return new Map(listed.map((row) => [rowKey(row), row]))
  }

  /** Of a subject or a context, or else of the registry. */
  async config(scope?: string): Promise<wire.Settings> {
    const path = scope === undefined ? '/config' : `/config/${subjectPath(scope)}`
    return (await this.client.call(path, wire.config).catch(absentOn(...LACKING))) ?? {}
  }

  async mode(subject: string, query = ''): Promise<string | undefined> {
    const path = `/mode/${subjectPath(subject)}${query}`
    return (await this.client.call(path, wire.mode).catch(absentOn(...LACKING, ...NOT_UNDERSTOOD)))?.mode
  }

  private async withDeleted<Result>(list: (flag: string) => Promise<Result>): Promise<Result> {
    const all = this.hidesDeleted ? undefined : await list('deleted=true&').catch(absentOn(...NOT_UNDERSTOOD))
    if (all) return all
    const live = await list('')
    this.hidesDeleted = true
    return live
  }

  /** A server may cut a page short, or ignore paging and send the same rows again. */
  private async pages<Item>(
    path: string,
    shape: z.ZodType<Item[]>,
    keyOf: (item: Item) => string,
    isLast: (page: Item[]) => boolean = () => false,
  ): Promise<Item[]> {
    const items = new Map<string, Item>()
    for (let offset = 0; ;) {
      const page = await this.client.call(`${path}offset=${offset}&limit=${PAGE}`, shape)
      const before = items.size
      for (const item of page) items.set(keyOf(item), item)
      if (items.size === before || isLast(page)) return [...items.values()]
      offset += page.length
    }
  }
}
