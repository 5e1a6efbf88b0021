import type { ReactNode } from 'react'
import { ResourceLink } from '@/components/catalog/resource-link'
import { Badge } from '@/components/ui/badge'
import { Table } from '@/components/ui/table'
import type { ConsumerMove, Holder } from '@/lib/review/plan-progress'

export function ProgressTable({ moves }: { moves: ConsumerMove[] }): ReactNode {
  return (
    <Table label="Consumers" headings={['Consumer', 'Its part', 'State']}>
      {moves.map(({ service, team, part, moved }) => (
        <tr key={service}>
          <td>
            <ResourceLink to={`Service/${service}`} note={team} />
          </td>
          <td>{part ?? <span className="text-muted">The plan gives it none</span>}</td>
          <td>{moved ? <Badge tone="good">Moved</Badge> : <Badge tone="warn">Not yet</Badge>}</td>
        </tr>
      ))}
    </Table>
  )
}

export function HolderTable({ holders }: { holders: Holder[] }): ReactNode {
  return (
    <Table label="Copies" headings={['Copy to erase', 'Kind', 'Team', 'Retention']}>
      {holders.map(({ kind, name, service, team, retention }, index) => (
        <tr key={index}>
          <td>
            {service ? (
              <ResourceLink to={`Service/${service}`} note={`→ ${name}`} />
            ) : (
              <ResourceLink to={`Channel/${name}`} />
            )}
          </td>
          <td className="first-letter:uppercase">{kind}</td>
          <td>{team}</td>
          <td>{retention}</td>
        </tr>
      ))}
    </Table>
  )
}
