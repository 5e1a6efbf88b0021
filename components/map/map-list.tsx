'use client'

import { type ReactNode, useState } from 'react'
import { Disclosure } from '@/components/ui/disclosure'
import { Link } from '@/components/ui/link'
import { Table } from '@/components/ui/table'
import { type MapEdge, type MapNode, mapPath } from './map-view'

const LINK = 'hover:text-accent font-medium hover:underline'

/** The map for keyboards and screen readers. Its rows are made only once it is opened. */
export function MapList({ nodes, edges, trace }: { nodes: MapNode[]; edges: MapEdge[]; trace?: string }): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const names = new Map(nodes.map(({ id, name }) => [id, name]))
  const flowsOf = (id: string, end: 'from' | 'to'): string =>
    edges
      .filter((edge) => edge[end] === id)
      .map((edge) => {
        const other = names.get(end === 'from' ? edge.to : edge.from)
        const traits = [edge.kind === 'dead-letters' && 'dead letters', edge.crossesBoundary && 'across a boundary']
        return traits.some(Boolean) ? `${other} (${traits.filter(Boolean).join(', ')})` : other
      })
      .join(', ')

  return (
    <Disclosure
      isRow
      label="The map as a list"
      className="border-t"
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      {isOpen && (
        <Table label="Places" headings={['Place', 'Kind', 'Receives from', 'Sends to']}>
          {nodes.map(({ id, name, kind, page, isLit }) => (
            <tr key={id}>
              <td>
                {page ? (
                  <Link href={mapPath({ focus: page, trace })} className={LINK}>
                    {name}
                  </Link>
                ) : (
                  name
                )}
                {isLit && <span className="text-accent"> reached</span>}
              </td>
              <td className="first-letter:uppercase">{kind}</td>
              <td>{flowsOf(id, 'to')}</td>
              <td>{flowsOf(id, 'from')}</td>
            </tr>
          ))}
        </Table>
      )}
    </Disclosure>
  )
}
