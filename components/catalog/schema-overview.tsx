import type { ReactNode } from 'react'
import { SchemaStages } from '@/components/connections/schema-stages'
import { ButtonLink } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Code } from '@/components/ui/code'
import { CopyButton } from '@/components/ui/copy-button'
import { Link } from '@/components/ui/link'
import { Columns, Fact } from '@/components/ui/page'
import { Panel } from '@/components/ui/panel'
import type { Output } from '@/lib/client/api-client'
import { instanceUrl, load, loadMe } from '@/lib/client/page-api'
import { FORMAT_LABELS } from '@/lib/formats/format-labels'
import { laidOut } from '@/lib/formats/lay-out'
import type { Schema } from '@/lib/model/kinds/schema'
import { pagePath, withQuery } from '@/lib/model/page-paths'
import { can } from '@/lib/model/roles'
import { DependentsFact, OwnerFact, type ResourceView } from './common-facts'
import { Documentation } from './documentation'
import { FieldTable } from './field-table'
import { ResourceLink } from './resource-link'
import { LatestVersions } from './revision-list'

/** Nothing where no stage is connected. */
async function ConnectedStages({ name, latest }: { name: string; latest: number }): Promise<ReactNode> {
  const [me, rendered] = await Promise.all([loadMe(), load('GET /schemas/:name/stages', { name })])
  return (
    rendered.stages.length > 0 && (
      <SchemaStages name={name} latest={latest} mayDeploy={can(me, 'propose')} rendered={rendered} />
    )
  )
}

export function SchemaOverview({
  view,
  schema,
  shown,
}: {
  view: ResourceView
  schema: Schema
  shown: Output<'GET /schemas/:name'>
}): ReactNode {
  const path = pagePath(`Schema/${schema.name}`)
  const facts = (
    <>
      <OwnerFact view={view} />
      <Fact label="Format">
        <p>
          {FORMAT_LABELS[shown.format]}, version {shown.version}
        </p>
      </Fact>
      <Fact label="Compatibility">
        <p>{shown.level}</p>
      </Fact>
      <Fact label="Registry id">
        <p>{shown.id}</p>
      </Fact>
      <Fact label="Registry">
        <p className="font-mono text-xs select-all">{instanceUrl()}/registry</p>
        <Link href="/settings/tokens#serializers" className="text-accent block hover:underline">
          Connect a serializer
        </Link>
      </Fact>
      {schema.references && (
        <Fact label="Refers to">
          {schema.references.map((reference) => (
            <ResourceLink
              key={reference.name}
              to={`Schema/${reference.schema}`}
              note={reference.version ? `v${reference.version}` : 'latest'}
            />
          ))}
        </Fact>
      )}
      <DependentsFact view={view} />
    </>
  )
  return (
    <Columns aside={facts}>
      {shown.version !== shown.latest && (
        <Callout
          tone="warn"
          action={
            <ButtonLink isSmall href={path}>
              See version {shown.latest}
            </ButtonLink>
          }
        >
          This is version {shown.version}, not the latest.
        </Callout>
      )}
      <Documentation description={schema.description} />
      <ConnectedStages name={schema.name} latest={shown.latest} />
      <Panel title="Fields" count={shown.fields.length}>
        <FieldTable fields={shown.fields} holder={`Schema/${schema.name}`} />
      </Panel>
      <Panel title={FORMAT_LABELS[shown.format]} actions={<CopyButton text={shown.text} />}>
        <Code label="Schema text" text={laidOut(shown.text)} />
      </Panel>
      <LatestVersions
        path={path}
        revisions={shown.versions}
        hrefOfVersion={(version) => withQuery(path, { version })}
      />
    </Columns>
  )
}
