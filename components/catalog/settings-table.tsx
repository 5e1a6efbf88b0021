import type { ReactNode } from 'react'
import { isJsonObject, toPointer } from '@/lib/model/json'
import type { ResourceKey } from '@/lib/model/keys'
import { linksOf } from '@/lib/model/links'
import type { Resource } from '@/lib/model/resource'
import { ResourceLink } from './resource-link'

const SHOWN_ELSEWHERE = new Set(['kind', 'name', 'owner', 'description', 'text', 'xregistry'])

/** `maxDeliveryTime` is "Max delivery time". A user's own key, such as a producer setting, is left as it is. */
function labelOfKey(key: string): string {
  if (!/^[a-z][a-zA-Z]*$/.test(key)) return key
  return key === 'tls'
    ? 'TLS'
    : key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace(/^./, (first) => first.toUpperCase())
}

interface ValueProps {
  value: unknown
  path: (string | number)[]
  links: Map<string, ResourceKey>
}

function Value({ value, path, links }: ValueProps): ReactNode {
  const target = links.get(toPointer(path))
  if (target) return <ResourceLink to={target} />
  if (typeof value === 'boolean') return value ? 'Yes' : 'No'
  if (Array.isArray(value)) {
    if (value.length === 0) return <span className="text-muted">None</span>
    return (
      <ul className={value.some(isJsonObject) ? 'divide-y *:py-2.5 *:first:pt-0 *:last:pb-0' : 'space-y-0.5'}>
        {value.map((item, index) => (
          <li key={index}>
            <Value value={item} path={[...path, index]} links={links} />
          </li>
        ))}
      </ul>
    )
  }
  if (!isJsonObject(value)) return String(value)
  const hasOwnKeys = path.at(-1) === 'config' || path.at(-1) === 'tags'
  return (
    <dl className="grid gap-x-4 gap-y-1 sm:grid-cols-[fit-content(50%)_minmax(0,1fr)]">
      {Object.entries(value)
        .filter(([key]) => key !== 'xregistry')
        .map(([key, member]) => (
          <div key={key} className="contents">
            <dt className="text-muted">{hasOwnKeys ? key : labelOfKey(key)}</dt>
            <dd className="max-sm:pl-3">
              <Value value={member} path={[...path, key]} links={links} />
            </dd>
          </div>
        ))}
    </dl>
  )
}

export function settingsOf(resource: Resource): [string, unknown][] {
  return Object.entries(resource).filter(([key]) => !SHOWN_ELSEWHERE.has(key))
}

/** All that a resource states, with each name of another resource as a link. */
export function SettingsTable({ resource }: { resource: Resource }): ReactNode {
  const links = new Map(Array.from(linksOf(resource), ({ pointer, target }) => [pointer, target]))
  return (
    <dl className="divide-y text-sm wrap-anywhere">
      {settingsOf(resource).map(([key, value]) => (
        <div key={key} className="grid gap-x-4 gap-y-1 px-4 py-2.5 sm:grid-cols-[9rem_minmax(0,1fr)]">
          <dt className="text-muted">{labelOfKey(key)}</dt>
          <dd>
            <Value value={value} path={[key]} links={links} />
          </dd>
        </div>
      ))}
    </dl>
  )
}
