import { stringify } from 'yaml'
import { PathAllocator } from '@/lib/interchange/paths'
import type { Catalog } from '@/lib/model/catalog'
import type { InputFile } from '@/lib/model/catalog-input'
import type { ResourceKey } from '@/lib/model/keys'
import { linksOf } from '@/lib/model/links'
import { Declared } from '../declared'
import { type Limit, limitsOf } from '../thresholds'

/** Each reads a series of /metrics, whose unit is the contract's divided by `per`. */
const ALERTS: Record<Limit['kind'], { alert: string; series: string; per: number; summary: string }> = {
  lag: {
    alert: 'ConsumerLag',
    series: 'evseal_consumer_lag_records',
    per: 1,
    summary: '{{ $labels.service }} is {{ $value }} records behind on {{ $labels.channel }}.',
  },
  'dead-letters': {
    alert: 'DeadLetters',
    series: 'evseal_dead_letters_per_second',
    per: 60,
    summary: '{{ $labels.channel }} takes {{ $value | humanize }} dead letters a second.',
  },
  disk: {
    alert: 'TopicDiskFull',
    series: 'evseal_topic_disk_used_ratio',
    per: 100,
    summary: 'A disk that holds {{ $labels.channel }} is {{ $value | humanizePercentage }} full.',
  },
  retention: {
    alert: 'TopicOutrunsRetention',
    series: 'evseal_topic_retention_used_ratio',
    per: 100,
    summary: 'A partition of {{ $labels.channel }} has reached {{ $value | humanizePercentage }} of retention.bytes.',
  },
}

const LASTING = '5m'

/** Prometheus reads labels and annotations as templates. */
function asText(text: string | undefined): string | undefined {
  return text?.replaceAll('{{', '{{ "{{" }}')
}

/** Every replica reports the same figure, which would otherwise be an alert each. */
function ofAnyReplica(series: string, labels: Record<string, string>): string {
  const matchers = Object.entries(labels).map(([name, value]) => `${name}=${JSON.stringify(value)}`)
  return `max by (${Object.keys(labels).join(', ')}) (${series}{${matchers.join(', ')}})`
}

function ruleOf(broker: string, { kind, labels, limit, team, resource, runbook }: Limit): object {
  const { alert, series, per, summary } = ALERTS[kind]
  return {
    alert,
    expr: `${ofAnyReplica(series, { broker, ...labels })} > ${limit}${per === 1 ? '' : ` / ${per}`}`,
    for: LASTING,
    // With the series' own, since promtool takes two rules of one name and the same labels for duplicates.
    labels: Object.fromEntries(
      Object.entries({ severity: 'warning', team, contract: resource, ...labels }).map(([name, text]) => [
        name,
        asText(text),
      ]),
    ),
    annotations: { summary, runbook_url: asText(runbook) },
  }
}

/** A figure that is unknown has no series, so the other rules fall silent exactly when one of these fires. */
function silenceRules(broker: string, team: string | undefined): object[] {
  return [
    {
      alert: 'BrokerUnknown',
      expr: `absent(${ofAnyReplica('evseal_broker_up', { broker })} == 1)`,
      summary: `evseal cannot read ${broker}, so none of its thresholds is being checked.`,
    },
    {
      alert: 'ThresholdsUnread',
      expr: `${ofAnyReplica('evseal_unread_thresholds', { broker })} > 0`,
      summary: `${broker} refuses or fails to give a figure, so some of its thresholds are not being checked.`,
    },
  ].map(({ summary, ...rule }) => ({
    ...rule,
    for: LASTING,
    labels: { severity: 'warning', team: asText(team), broker: asText(broker) },
    annotations: { summary: asText(summary) },
  }))
}

/** A service's thresholds are on the brokers of the channels that it names, and a channel's on its own. */
function isOnBroker(catalog: Catalog, key: ResourceKey, broker: string): boolean {
  const resource = catalog.byKey(key)
  const named = resource ? Array.from(linksOf(resource), ({ target }) => catalog.byKey(target)) : []
  return [resource, ...named].some((held) => held?.kind === 'Channel' && held.broker === broker)
}

/** A rule file for each broker on which a contract states a threshold, or with one resource's thresholds alone. */
export function writeAlertRules(catalog: Catalog, only?: ResourceKey): InputFile[] {
  const paths = new PathAllocator()
  return catalog.all('Broker').flatMap(({ name, protocol, owner }) => {
    const limits =
      protocol === 'kafka' && (!only || isOnBroker(catalog, only, name)) ? limitsOf(new Declared(catalog, name)) : []
    const rules = limits.filter(({ resource }) => resource === (only ?? resource)).map((limit) => ruleOf(name, limit))
    if (rules.length === 0) return []
    const groups = [{ name: `evseal ${only ?? name}`, rules: only ? rules : [...silenceRules(name, owner), ...rules] }]
    return {
      path: paths.allocate('', name, '.rules.yaml'),
      text: stringify({ groups }, { version: '1.1', lineWidth: 0 }),
    }
  })
}
