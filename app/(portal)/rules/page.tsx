import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { MarkTarget } from '@/components/ui/mark-target'
import { Markdown } from '@/components/ui/markdown'
import { Page } from '@/components/ui/page'
import { Panel } from '@/components/ui/panel'
import { load } from '@/lib/client/page-api'
import { groupBy } from '@/lib/model/list-map'

export const metadata: Metadata = { title: 'Rules' }

export default async function RulesPage(): Promise<ReactNode> {
  const { rules } = await load('GET /rules', {})
  return (
    <Page
      title="Rules"
      lead="The policy says where each applies, and how hard. In production, a fixed rule can be neither waived nor switched off."
    >
      {Array.from(
        groupBy(rules, ({ pack }) => pack),
        ([pack, members]) => (
          <Panel key={pack} title={`The ${pack} pack`}>
            <dl className="divide-y text-sm">
              {members.map(({ id, requires, why, severity, fixed }) => (
                <div
                  key={id}
                  id={id}
                  className="data-target:bg-accent-soft grid gap-x-4 gap-y-1 px-4 py-3 sm:grid-cols-[17rem_minmax(0,1fr)]"
                >
                  <dt className="flex flex-wrap content-start gap-2 font-mono text-xs/5 font-semibold">
                    {id}
                    {fixed && <Badge tone="bad">Fixed</Badge>}
                    {severity !== 'error' && <Badge>{severity}</Badge>}
                  </dt>
                  <dd>
                    <Markdown text={requires} />
                    <p className="text-muted">{why}</p>
                  </dd>
                </div>
              ))}
            </dl>
          </Panel>
        ),
      )}
      <MarkTarget />
    </Page>
  )
}
