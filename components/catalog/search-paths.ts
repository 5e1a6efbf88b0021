import { keyOf, type Named } from '@/lib/model/keys'
import { pagePath, withQuery } from '@/lib/model/page-paths'

export function fieldAnchor(path: string): string {
  return `field-${encodeURIComponent(path)}`
}

/** A field's row on the page of its event or schema. */
export function fieldPath(holder: Named, { schema, path }: { schema: string; path: string }): string {
  return `${withQuery(pagePath(keyOf(holder)), { schema: holder.kind === 'Event' ? schema : undefined })}#${fieldAnchor(path)}`
}

export function searchPath(q: string): string {
  return withQuery('/search', { q })
}
