import { load, loadMe } from '@/lib/client/page-api'
import { can } from '@/lib/model/roles'

/** What a guide offers to choose from. */
export interface KnownNames {
  teams: string[]
  domains: string[]
  brokers: string[]
  services: string[]
  myTeam: string
  maySend: boolean
}

export async function loadKnownNames(): Promise<KnownNames> {
  const me = await loadMe()
  const [teams = [], domains = [], brokers = [], services = []] = await Promise.all(
    (['Team', 'Domain', 'Broker', 'Service'] as const).map(async (kind) =>
      (await load('GET /resources/:kind', { kind, limit: 1000 })).rows.map(({ name }) => name),
    ),
  )
  return { teams, domains, brokers, services, myTeam: me.teams[0] ?? '', maySend: can(me, 'propose') }
}
