import { ChevronRight } from 'lucide-react'
import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { ResourceLink } from '@/components/catalog/resource-link'
import { MapPanel } from '@/components/map/map-panel'
import { mapPath } from '@/components/map/map-view'
import { ReachPanel } from '@/components/map/reach-panel'
import { TracePicker } from '@/components/map/trace-picker'
import { ButtonLink } from '@/components/ui/button'
import { Link } from '@/components/ui/link'
import { Page } from '@/components/ui/page'
import { Pagination } from '@/components/ui/pagination'
import { load, queryOf, type SearchParams } from '@/lib/client/page-api'
import { isResourceKey } from '@/lib/model/keys'

export const metadata: Metadata = { title: 'Map' }

export default async function MapPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { focus, trace, page, open: opened } = await queryOf(searchParams)
  if (focus !== undefined && !isResourceKey(focus)) notFound()
  const open = opened === 'all' ? opened : undefined
  const map = await load('GET /map', { focus, open, trace, page })

  const lead = focus ? (
    <span className="text-ink flex items-center gap-1.5">
      <Link href={mapPath({ trace })} className="text-muted hover:text-ink shrink-0 hover:underline">
        The whole estate
      </Link>
      <ChevronRight className="text-muted size-3.5" />
      <ResourceLink to={focus} />
    </span>
  ) : (
    'How records flow between domains. Choose a place to look inside.'
  )
  const actions = (
    <>
      <TracePicker choices={map.choices} query={{ focus, open, trace }} />
      {!focus && map.mayOpenAll && (
        <ButtonLink href={mapPath({ open: open ? undefined : 'all', trace })}>
          {open ? 'Close the domains' : 'Open every domain'}
        </ButtonLink>
      )}
    </>
  )
  return (
    <Page title="Map" lead={lead} actions={actions}>
      <MapPanel map={map} trace={trace} />
      {map.reach && (
        <>
          <ReachPanel reach={map.reach} />
          <Pagination
            page={page}
            total={map.reach.total}
            hrefOf={(number) => mapPath({ focus, open, trace, page: number })}
          />
        </>
      )}
    </Page>
  )
}
