import { Pencil } from 'lucide-react'
import type { ReactNode } from 'react'
import { ButtonLink } from '@/components/ui/button'
import { Code } from '@/components/ui/code'
import { CopyButton } from '@/components/ui/copy-button'
import { Columns, Fact } from '@/components/ui/page'
import { Nothing, Panel } from '@/components/ui/panel'
import type { Output } from '@/lib/client/api-client'
import { FORMAT_LABELS } from '@/lib/formats/format-labels'
import type { Event } from '@/lib/model/kinds/event'
import { pagePath, withQuery } from '@/lib/model/page-paths'
import { OwnerFact, type ResourceView } from './common-facts'
import { FieldTable } from './field-table'
import { ResourceLink } from './resource-link'
import { RevisionList } from './revision-list'

type EventView = Output<'GET /events/:name'>

interface EventOverviewProps {
  view: ResourceView
  event: Event
  usage: EventView
  schema?: Output<'GET /schemas/:name'>
  mayEdit: boolean
}

function ServicesFact({ label, services }: { label: string; services: EventView['producers'] }): ReactNode {
  return (
    <Fact label={label}>
      {services.length === 0 && <p className="text-muted">None declared</p>}
      {services.map(({ service, team }) => (
        <ResourceLink key={service} to={`Service/${service}`} note={team} />
      ))}
    </Fact>
  )
}

function EventFacts({ view, event, usage }: EventOverviewProps): ReactNode {
  return (
    <>
      <OwnerFact view={view} />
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
      {event.domain && (
        <Fact label="Domain">
          <ResourceLink to={`Domain/${event.domain}`} />
        </Fact>
      )}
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
  const formats = usage.schemas.map(({ name, format }) => (
    <ButtonLink
      key={name}
      isSmall
      scroll={false}
      tone={name === schema?.name ? 'plain' : 'ghost'}
      aria-current={name === schema?.name}
      href={withQuery(pagePath(`Event/${event.name}`), { schema: name })}
    >
      {FORMAT_LABELS[format]}
    </ButtonLink>
  ))

  return (
    <Columns aside={<EventFacts {...props} />}>
      <Panel
        title="Fields"
        count={schema?.fields.length}
        actions={
          <>
            {formats.length > 1 && formats}
            {schemaPath && mayEdit && (
              <ButtonLink isSmall href={`${schemaPath}/edit`}>
                <Pencil />
                Edit schema
              </ButtonLink>
            )}
          </>
        }
      >
        {schema ? <FieldTable fields={schema.fields} /> : <Nothing>This event has no schema yet.</Nothing>}
      </Panel>
      <Panel title="CloudEvents example" actions={<CopyButton text={example} />}>
        <Code label="Example event" text={example} />
      </Panel>
      {schema && schemaPath && (
        <Panel title="Versions" count={schema.versions.length}>
          <RevisionList revisions={schema.versions} hrefOfVersion={(version) => withQuery(schemaPath, { version })} />
        </Panel>
      )}
    </Columns>
  )
}
