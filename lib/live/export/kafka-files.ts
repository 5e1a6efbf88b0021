import type { Catalog } from '@/lib/model/catalog'
import type { InputFile } from '@/lib/model/catalog-input'
import type { KafkaForm } from '@/lib/model/export-forms'
import { keyOf } from '@/lib/model/keys'
import type { Resource } from '@/lib/model/resource'
import { writeAlertRules } from './alert-rules'
import { writeClientProperties } from './client-properties'
import { writeStrimziTopics } from './strimzi-topics'

/** What puts the contracts into effect on Kafka: all of them, or one service's or channel's. */
export function writeKafkaFiles(catalog: Catalog, form: KafkaForm, only?: Resource): InputFile[] {
  switch (form) {
    case 'properties':
      return writeClientProperties(catalog, only ? (only.kind === 'Service' ? [only] : []) : catalog.all('Service'))
    case 'strimzi':
      return writeStrimziTopics(catalog, only ? (only.kind === 'Channel' ? [only] : []) : catalog.all('Channel'))
    case 'prometheus':
      return writeAlertRules(catalog, only && keyOf(only))
  }
}
