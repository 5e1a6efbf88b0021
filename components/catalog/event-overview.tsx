import { Pencil } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { ButtonLink } from '@/components/ui/button'
import { ChoiceLinks } from '@/components/ui/choice-links'
import { Code } from '@/components/ui/code'
import { CopyButton } from '@/components/ui/copy-button'
import { Columns, Fact } from '@/components/ui/page'
import { Nothing, Panel } from '@/components/ui/panel'
import type { Output } from '@/lib/client/api-client'
import { FORMAT_LABELS } from '@/lib/formats/format-labels'
import type { Event } from '@/lib/model/kinds/event'
import { pagePath, withQuery } from '@/lib/model/page-paths'
import { DomainFact, OwnerFact, type ResourceView, ServicesFact } from './common-facts'
import { Documentation } from './documentation'
import { FieldTable } from './field-table'
import { ResourceLink } from './resource-link'
import { LatestVersions } from './revision-list'

type EventView = Output<'GET /events/:name'>

interface EventOverviewProps {
  view: ResourceView
  event: Event
  usage: EventView
  schema?: Output<'GET /schemas/:name'>
  mayEdit: boolean
}

const LIFECYCLES = {
  draft: ['accent', 'It may still change. Do not depend on it yet.'],
  active: ['good', undefined],
  deprecated: ['warn', 'It is still sent, and is on its way out.'],
  retired: ['bad', 'It is no longer sent.'],
} as const

function LifecycleFact({ event: { lifecycle = 'active' }, view }: EventOverviewProps): ReactNode {
  const [tone, meaning] = LIFECYCLES[lifecycle]
  return (
    <Fact label="Lifecycle">
      <Badge tone={tone}>{lifecycle}</Badge>
      {meaning && <p className="text-muted">{meaning}</p>}
      {view.dependents
        .filter((key) => key.startsWith('MigrationPlan/'))
        .map((key) => (
          <ResourceLink key={key} to={key} />
        ))}
    </Fact>
  )
}

/** Between the twin schemas of one event. */
export function SchemaChoice({ path, usage, tab }: { path: string; usage: EventView; tab?: string }): ReactNode {
  const choices = usage.schemas.map(({ name, format }) => ({
    label: FORMAT_LABELS[format],
    href: withQuery(path, { tab, schema: name }),
    isCurrent: name === usage.schema,
  }))
  return choices.length > 1 && <ChoiceLinks label="Format" choices={choices} />
}

function Examples({ examples = [] }: Event): ReactNode {
  return examples.map(({ name, data }, index) => {
    const text = JSON.stringify(data, null, 2)
    const title = name ? `Example: ${name}` : `Example ${index + 1}`
    return (
      <Panel key={index} title={title} actions={<CopyButton text={text} />}>
        <Code label={`${title}, payload`} text={text} />
      </Panel>
    )
  })
}

function EventFacts(props: EventOverviewProps): ReactNode {
  const { view, event, usage } = props
  return (
    <>
      <OwnerFact view={view} />
      <LifecycleFact {...props} />
      <Fact label={usage.channels.length === 1 ? 'Channel' : 'Channels'}>
        {usage.channels.length === 0 && <p className="text-muted">On no channel yet</p>}
        {usage.channels.map(({ name, protocol, address, key, retention }) => (
          <div key={name}>
            <ResourceLink to={`Channel/${name}`} note={protocol} />
            <p className="text-muted pl-5 text-xs">
              {[address !== name && address, key && `key ${key}`, retention && `kept ${retention}`]
                .filter(Boolean)
                .join(' · ')}
            </p>
          </div>
        ))}
      </Fact>
      {usage.schemas.length > 0 && (
        <Fact label={usage.schemas.length === 1 ? 'Schema' : 'Schemas'}>
          {usage.schemas.map(({ name, format, version }) => (
            <ResourceLink key={name} to={`Schema/${name}`} note={`${FORMAT_LABELS[format]}\u00a0v${version}`} />
          ))}
        </Fact>
      )}
      <ServicesFact label="Producers" services={usage.producers} />
      <ServicesFact label="Consumers" services={usage.consumers} />
      <DomainFact domain={event.domain} />
      {Object.entries({ Source: event.source, Subject: event.subject, Group: event.group, Role: event.role }).map(
        ([label, value]) =>
          value && (
            <Fact key={label} label={label}>
              <p className="font-mono text-xs">{value}</p>
            </Fact>
          ),
      )}
    </>
  )
}

export function EventOverview(props: EventOverviewProps): ReactNode {
  const { event, usage, schema, mayEdit } = props
  const example = JSON.stringify(usage.example, null, 2)
  const schemaPath = schema && pagePath(`Schema/${schema.name}`)
  const path = pagePath(`Event/${event.name}`)

  return (
    <Columns aside={<EventFacts {...props} />}>
      <Documentation description={event.description} />
      <Panel
        title="Fields"
        count={schema?.fields.length}
        actions={
          <>
            <SchemaChoice path={path} usage={usage} />
            {schemaPath && mayEdit && (
              <ButtonLink isSmall href={`${schemaPath}/edit`}>
                <Pencil />
                Edit schema
              </ButtonLink>
            )}
          </>
        }
      >
        {schema ? (
          <FieldTable fields={schema.fields} holder={`Event/${event.name}`} />
        ) : (
          <Nothing>This event has no schema yet.</Nothing>
        )}
      </Panel>
      <Panel title="CloudEvents example" actions={<CopyButton text={example} />}>
        <Code label="Example event" text={example} />
      </Panel>
      <Examples {...event} />
      {schema && <LatestVersions path={path} schema={schema.name} revisions={schema.versions} />}
    </Columns>
  )
}
