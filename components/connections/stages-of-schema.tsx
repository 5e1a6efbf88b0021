import type { ReactNode } from 'react'
import { load, loadMe } from '@/lib/client/page-api'
import { can } from '@/lib/model/roles'
import { SchemaStages } from './schema-stages'

/** Nothing where no stage is connected. */
export async function StagesOfSchema({ name, latest }: { name: string; latest: number }): Promise<ReactNode> {
  const [me, rendered] = await Promise.all([loadMe(), load('GET /schemas/:name/stages', { name })])
  return (
    rendered.stages.length > 0 && (
      <SchemaStages name={name} latest={latest} mayDeploy={can(me, 'propose')} rendered={rendered} />
    )
  )
}
