import type { ReactNode } from 'react'
import { Columns, Fact } from '@/components/ui/page'
import type { Team } from '@/lib/model/kinds/team'
import { Documentation } from './documentation'
import { Holdings } from './holdings'

export function TeamOverview({ team }: { team: Team }): ReactNode {
  const { name, description, members = [], groups = [], notify = {} } = team
  const lists = { Members: members, 'Identity provider groups': groups, 'Notified by': Object.values(notify) }
  const facts = Object.entries(lists).map(([label, items]) => (
    <Fact key={label} label={label}>
      {items.length === 0 && <p className="text-muted">None</p>}
      {items.map((item, index) => (
        <p key={index}>{item}</p>
      ))}
    </Fact>
  ))
  return (
    <Columns aside={facts}>
      <Documentation description={description} />
      <Holdings of={{ owner: name }} />
    </Columns>
  )
}
