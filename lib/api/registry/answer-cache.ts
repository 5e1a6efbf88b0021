import type { IncomingMessage } from 'node:http'
import { LRUCache } from 'lru-cache'
import type { CatalogStore } from '@/lib/server/catalog/store'
import type { Answer } from './answers'
import { takesNewFields } from './headers'

const CACHED_BYTES = 32 * 1024 * 1024
const BYTES_AN_ENTRY = 500

function keyOf(request: IncomingMessage): string {
  return `${request.method}${takesNewFields(request) ? '+' : ''}${request.url}`
}

/** Answers that hold until the catalog changes. Of the bodies that were sent to one address, it keeps the last. */
export class AnswerCache {
  private readonly entries = new LRUCache<string, { body?: Buffer; answer: Answer }>({
    maxSize: CACHED_BYTES,
    sizeCalculation: ({ body, answer }, key) => (body?.length ?? 0) + answer.bytes.length + key.length + BYTES_AN_ENTRY,
  })

  constructor(store: Pick<CatalogStore, 'onAdvance'>) {
    store.onAdvance(() => this.entries.size > 0 && this.entries.clear())
  }

  get(request: IncomingMessage, body?: Buffer): Answer | undefined {
    const entry = this.entries.get(keyOf(request))
    return entry && (!entry.body || body?.equals(entry.body)) ? entry.answer : undefined
  }

  set(request: IncomingMessage, body: Buffer | undefined, answer: Answer): void {
    // A copy, since a body may be a slice of a far larger buffer.
    this.entries.set(keyOf(request), { body: body && Buffer.from(body), answer })
  }
}
