import type { ReactNode } from 'react'
import { ResourceLink } from '@/components/catalog/resource-link'
import { Badge } from '@/components/ui/badge'
import { dayOf } from '@/lib/model/day'
import { toMilliseconds } from '@/lib/model/duration'
import { keyOf } from '@/lib/model/keys'
import type { Waiver } from '@/lib/model/kinds/waiver'
import { counted } from '@/lib/model/prose'

const SOON_DAYS = 14
const MOST_SHOWN = 10

function Expiry({ expires }: Pick<Waiver, 'expires'>): ReactNode {
  const days = (Date.parse(expires) - Date.parse(dayOf(new Date()))) / toMilliseconds('1d')
  if (days < 0) return <Badge tone="bad">Ran out</Badge>
  return days <= SOON_DAYS ? (
    <Badge tone="warn">{days === 0 ? 'Last day' : counted(days, 'day')}</Badge>
  ) : (
    <Badge>{expires}</Badge>
  )
}

export function WaiverExpiries({ waivers }: { waivers: Waiver[] }): ReactNode {
  if (waivers.length === 0) return <p className="text-muted">None</p>
  return waivers.slice(0, MOST_SHOWN).map((waiver) => (
    <div key={waiver.name} className="flex justify-between gap-2">
      <ResourceLink to={keyOf(waiver)} />
      <Expiry expires={waiver.expires} />
    </div>
  ))
}
