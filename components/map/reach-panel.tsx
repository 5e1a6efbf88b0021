import type { ReactNode } from 'react'
import { ResourceLink } from '@/components/catalog/resource-link'
import { Nothing, Panel } from '@/components/ui/panel'
import { Table } from '@/components/ui/table'
import { allOf, counted } from '@/lib/model/prose'
import type { MapView } from './map-view'

export function ReachPanel({ reach: { total, kinds, places } }: { reach: NonNullable<MapView['reach']> }): ReactNode {
  return (
    <Panel
      title="Where it goes"
      count={total}
      actions={<p className="text-muted text-sm">{allOf(kinds.map(([kind, count]) => counted(count, kind)))}</p>}
    >
      {total === 0 ? (
        <Nothing>No channel carries such a tagged field.</Nothing>
      ) : (
        <Table label="Places reached" headings={['Place', 'Kind', 'Domain', 'What it does']}>
          {places.map(({ id, kind, name, page, domain, how }) => (
            <tr key={id}>
              <td className="min-w-48">{page && <ResourceLink to={page} note={kind === 'sink' && `→ ${name}`} />}</td>
              <td className="first-letter:uppercase">{kind}</td>
              <td>{domain}</td>
              <td className="first-letter:uppercase">{how}</td>
            </tr>
          ))}
        </Table>
      )}
    </Panel>
  )
}
