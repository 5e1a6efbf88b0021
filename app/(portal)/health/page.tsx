import { ShieldCheck } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { RegistryHealth } from '@/components/connections/registry-health'
import { FindingList } from '@/components/findings/finding-list'
import { WaiverButton } from '@/components/findings/waiver-form'
import { BurnDown } from '@/components/health/burn-down'
import { CountBars } from '@/components/health/count-bars'
import { WaiverExpiries } from '@/components/health/waiver-expiries'
import { LiveSummary } from '@/components/live/live-summary'
import { ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Columns, Fact, Page } from '@/components/ui/page'
import { Pagination } from '@/components/ui/pagination'
import { Panel } from '@/components/ui/panel'
import { Stats } from '@/components/ui/stats'
import { load, loadMe, queryOf, type SearchParams } from '@/lib/client/page-api'
import { withQuery } from '@/lib/model/page-paths'
import { can } from '@/lib/model/roles'

export const metadata: Metadata = { title: 'Health' }

const STANDINGS = {
  failing: 'No longer waived',
  drift: 'Drift on brokers',
  baseline: 'In the baseline',
  waived: 'Waived',
  advice: 'Only warned of',
}
type Standing = keyof typeof STANDINGS

export default async function HealthPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { team, rule, standing, page } = await queryOf(searchParams)
  const filters = { team, rule, standing: standing as Standing | undefined }
  const [me, health, live] = await Promise.all([
    loadMe(),
    load('GET /health', { ...filters, page }),
    load('GET /live', {}),
  ])
  const isFiltered = Boolean(team ?? rule ?? standing)
  const hrefWith = (changed: Record<string, string | number | undefined>): string =>
    withQuery('/health', { ...filters, ...changed })
  // With no broker connected, a count of zero would claim that nothing drifts.
  const shown = Object.entries(STANDINGS).filter(([id]) => id !== 'drift' || live.brokers.length > 0)
  const stats = shown.map(([id, label]) => ({
    label,
    value: health.totals[id as Standing],
    isCurrent: id === standing,
    href: hrefWith({ standing: id === standing ? undefined : id }),
  }))

  const aside = (
    <>
      <Fact label="Baseline over time">
        <BurnDown samples={health.burnDown} />
      </Fact>
      <Fact label="Waivers, by when they run out">
        <WaiverExpiries waivers={health.waivers} />
      </Fact>
      <Fact label="By team">
        <CountBars counts={health.byTeam} current={team} hrefOf={(value) => hrefWith({ team: value })} />
      </Fact>
      <Fact label="By rule">
        <CountBars counts={health.byRule} current={rule} hrefOf={(value) => hrefWith({ rule: value })} />
      </Fact>
    </>
  )
  return (
    <Page
      title="Health"
      lead="What the published catalog falls short of. The baseline is what was already so: it blocks nothing, and a fix takes it off for good."
      actions={<ButtonLink href="/rules">Rules</ButtonLink>}
    >
      <Stats stats={stats} />
      <Columns aside={aside}>
        {!isFiltered && <RegistryHealth />}
        {(!isFiltered || standing === 'drift') && <LiveSummary live={live} />}
        <Panel
          title="Findings"
          count={health.matches}
          actions={
            isFiltered && (
              <ButtonLink isSmall tone="ghost" href="/health">
                Clear filters
              </ButtonLink>
            )
          }
        >
          {health.matches === 0 && <EmptyState icon={ShieldCheck} title="No findings" />}
          <FindingList
            findings={health.findings}
            showsResource
            actionsFor={(finding) => can(me, 'propose') && <WaiverButton finding={finding} />}
          />
        </Panel>
        <Pagination page={page} total={health.matches} hrefOf={(number) => hrefWith({ page: number })} />
      </Columns>
    </Page>
  )
}
