import type { ReactNode } from 'react'
import { ButtonLink } from '@/components/ui/button'
import { Nothing, Panel } from '@/components/ui/panel'
import { load } from '@/lib/client/page-api'
import type { Kind } from '@/lib/model/keys'
import { SECTIONS, withQuery } from '@/lib/model/page-paths'
import { KIND_LOOKS } from './kinds'
import { ResourceRows } from './resource-rows'

type Holder = { domain: string } | { owner: string }

const MOST_ROWS = 15

async function Holding({ kind, of }: { kind: Kind; of: Holder }): Promise<ReactNode> {
  const { rows, matches } = await load('GET /resources/:kind', { kind, ...of, limit: MOST_ROWS })
  const seeAll = matches > rows.length && (
    <ButtonLink isSmall href={withQuery(`/${SECTIONS[kind]}`, of)}>
      See all
    </ButtonLink>
  )
  return (
    <Panel title={KIND_LOOKS[kind].plural} count={matches} actions={seeAll}>
      {rows.length > 0 ? <ResourceRows rows={rows} /> : <Nothing>None yet.</Nothing>}
    </Panel>
  )
}

/** The services, events and channels of a domain or a team. */
export function Holdings({ of }: { of: Holder }): ReactNode {
  return (['Service', 'Event', 'Channel'] as const).map((kind) => <Holding key={kind} kind={kind} of={of} />)
}
