import type { ReactNode } from 'react'
import { ResourceLink } from '@/components/catalog/resource-link'
import { FindingList } from '@/components/findings/finding-list'
import { Badge } from '@/components/ui/badge'
import { Nothing, Panel } from '@/components/ui/panel'
import { Time } from '@/components/ui/time'
import type { Output } from '@/lib/client/api-client'
import { load } from '@/lib/client/page-api'
import { counted } from '@/lib/model/prose'
import { DeploymentBadge, Said } from './stage-parts'

type Registry = Output<'GET /health/registries'>['registries'][number]

const MOST_SHOWN = 50

function Row({ badge, said, children }: { badge: ReactNode; said?: string; children: ReactNode }): ReactNode {
  return (
    <li className="px-4 py-2.5">
      <div className="flex items-start justify-between gap-3">
        {children}
        {badge}
      </div>
      <Said>{said}</Said>
    </li>
  )
}

function RegistryPanel({ registry }: { registry: Registry }): ReactNode {
  const { connection, isProduction, comparedAt, failure, unreceipted, unreceiptedCount, undeployed, notFollowed } =
    registry
  const count = unreceiptedCount + undeployed.length + notFollowed.length
  return (
    <Panel
      title={`${isProduction ? 'Production' : 'Followed'} registry ${connection}`}
      count={count || undefined}
      actions={
        comparedAt && (
          <span className="text-muted text-xs">
            Compared <Time at={comparedAt} />
          </span>
        )
      }
    >
      <ul className="divide-y text-sm">
        {failure && (
          <Row badge={<Badge tone="warn">Unknown</Badge>} said={failure}>
            The last comparison did not get through all of it.
          </Row>
        )}
        {unreceipted.slice(0, MOST_SHOWN).map(({ subject, version, id, isInCatalog }) => {
          const note = `its version ${version}, id ${id}`
          return (
            <Row key={`${version} ${subject}`} badge={<Badge tone="bad">No receipt</Badge>}>
              {isInCatalog ? (
                <ResourceLink to={`Schema/${subject}`} note={note} />
              ) : (
                <span className="min-w-0 wrap-anywhere">
                  <span className="font-medium">{subject}</span>{' '}
                  <span className="text-muted">{note}; not in the catalog</span>
                </span>
              )}
            </Row>
          )
        })}
        {undeployed.slice(0, MOST_SHOWN).map((deployment) => (
          <Row
            key={`${deployment.version} ${deployment.subject}`}
            badge={<DeploymentBadge deployment={deployment} />}
            said={deployment.error}
          >
            <ResourceLink to={`Schema/${deployment.subject}`} note={`v${deployment.version}`} />
          </Row>
        ))}
      </ul>
      {unreceiptedCount > 0 && (
        <p className="text-muted border-t px-4 py-2.5 text-xs">
          {counted(unreceiptedCount, 'version')} reached production around review
          {unreceiptedCount > MOST_SHOWN && `, of which these are the first ${MOST_SHOWN}`}. Propose the same text here,
          or delete it there.
        </p>
      )}
      {notFollowed.length > 0 && (
        <div className={count > notFollowed.length || failure ? 'border-t' : undefined}>
          <FindingList findings={notFollowed} />
        </div>
      )}
      {count === 0 && !failure && (
        <Nothing>
          {comparedAt
            ? isProduction
              ? 'Each version there has a receipt.'
              : 'The catalog has each of its versions.'
            : 'It has not been read yet.'}
        </Nothing>
      )}
    </Panel>
  )
}

export async function RegistryHealth(): Promise<ReactNode> {
  const { registries } = await load('GET /health/registries', {})
  return (
    registries.length > 0 && (
      <div id="registries" className="space-y-5">
        {registries.map((registry) => (
          <RegistryPanel key={registry.connection} registry={registry} />
        ))}
      </div>
    )
  )
}
