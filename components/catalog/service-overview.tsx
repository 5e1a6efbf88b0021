import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Columns, Fact } from '@/components/ui/page'
import { Nothing, Panel } from '@/components/ui/panel'
import type { Output } from '@/lib/client/api-client'
import type { Consumption, Production, Service } from '@/lib/model/kinds/service'
import { allOf } from '@/lib/model/prose'
import { DomainFact, OwnerFact, type ResourceView } from './common-facts'
import { Documentation } from './documentation'
import { linksTo, ResourceLink } from './resource-link'
import { codeOf, sentence, type Term, Terms } from './terms'

type Usage = Output<'GET /services/:name'>

const VALIDATIONS = {
  'registry-serializer': "By the registry's serializer",
  'evseal-runtime': "By evseal's runtime",
  none: 'None',
}

function productionTerms({ config = {}, validation }: Production): Term[] {
  return [
    ['Settings', codeOf(...Object.entries(config).map(([name, value]) => `${name}=${value}`))],
    ['Validation', validation && VALIDATIONS[validation]],
  ]
}

function deadLetterTerms({ channel, sink, classes, alert, replay }: NonNullable<Consumption['deadLetter']>): Term[] {
  const store =
    sink &&
    sentence(
      `to the store ${sink.name}`,
      sink.retention && `kept ${sink.retention}`,
      sink.residency && `in ${sink.residency}`,
      sink.tls && 'over TLS',
      sink.access && `read by ${allOf(sink.access)}`,
    )
  const handling = sentence(
    classes && `for ${allOf(classes)} failures`,
    alert?.perMinute !== undefined && `alerting above ${alert.perMinute} a minute`,
    alert?.notify && `notifying ${alert.notify}`,
  )
  return [
    [
      'Dead letters',
      <>
        {channel ? <ResourceLink to={`Channel/${channel}`} /> : store}
        {handling && <p className="text-muted">{handling}</p>}
      </>,
    ],
    [
      'Replay',
      replay && (
        <>
          {sentence(
            replay.dedupeKey && `deduplicated by ${replay.dedupeKey}`,
            replay.reclassify && 'reclassified',
            replay.reconcile && 'reconciled',
            replay.pausePublishing && 'with publishing paused',
          )}{' '}
          {replay.runbook && (
            <a href={replay.runbook} className="text-accent underline">
              Runbook
            </a>
          )}
        </>
      ),
    ],
  ]
}

function consumptionTerms({ group, version, fields, sinks, lagAlert, offsetReset, deadLetter }: Consumption): Term[] {
  return [
    ['Group', codeOf(group)],
    ['Fields used', fields ? codeOf(...fields) || 'None' : 'All'],
    ['Schema version', version],
    [
      'Stores in',
      sinks?.length &&
        sinks.map((sink, index) => (
          <p key={index}>
            {sink.name}{' '}
            <span className="text-muted">
              {[sink.idempotent && 'idempotent', sink.fields && `only ${allOf(sink.fields)}`]
                .filter(Boolean)
                .join(', ')}
            </span>
          </p>
        )),
    ],
    [
      'Lag alert',
      sentence(
        lagAlert?.above !== undefined && `above ${lagAlert.above.toLocaleString('en-GB')} records`,
        lagAlert?.notify && `notifying ${lagAlert.notify}`,
      ),
    ],
    [
      'Offset reset',
      sentence(offsetReset?.policy, offsetReset?.allowed && `which ${allOf(offsetReset.allowed)} may do`),
    ],
    ...(deadLetter ? deadLetterTerms(deadLetter) : []),
  ]
}

interface UsesProps {
  title: string
  partners: string
  entries: { channel: string; terms: Term[] }[]
  usage: Usage['produces']
}

function Uses({ title, partners, entries, usage }: UsesProps): ReactNode {
  return (
    <Panel title={title} count={entries.length}>
      {entries.length === 0 && <Nothing>Nothing declared.</Nothing>}
      <div className="divide-y">
        {entries.map(({ channel, terms }, index) => (
          <div key={index}>
            <h3 className="flex items-center gap-2 px-4 pt-3">
              <ResourceLink to={`Channel/${channel}`} />
              {usage[index]?.protocol && <Badge>{usage[index].protocol}</Badge>}
            </h3>
            <Terms
              terms={[
                ['Events', linksTo('Event', usage[index]?.events)],
                [partners, linksTo('Service', usage[index]?.partners) || 'No service'],
                ...terms,
              ]}
            />
          </div>
        ))}
      </div>
    </Panel>
  )
}

export function ServiceOverview({
  view,
  service,
  usage,
}: {
  view: ResourceView
  service: Service
  usage: Usage
}): ReactNode {
  const { produces = [], consumes = [], zone, domain, description } = service
  const facts = (
    <>
      <OwnerFact view={view} />
      <DomainFact domain={domain} />
      {zone && (
        <Fact label="Network zone">
          <p>{zone}</p>
        </Fact>
      )}
    </>
  )
  return (
    <Columns aside={facts}>
      <Documentation description={description} />
      <Uses
        title="Produces"
        partners="Consumed by"
        entries={produces.map((entry) => ({ channel: entry.channel, terms: productionTerms(entry) }))}
        usage={usage.produces}
      />
      <Uses
        title="Consumes"
        partners="Produced by"
        entries={consumes.map((entry) => ({ channel: entry.channel, terms: consumptionTerms(entry) }))}
        usage={usage.consumes}
      />
    </Columns>
  )
}
