import { brokerTls } from './broker/tls'
import { catalogOwner } from './catalog/owner'
import { catalogReferences } from './catalog/references'
import { consumerClassification } from './consumer/classification'
import { consumerDeadLetter } from './consumer/dead-letter'
import { deadLetterAlert } from './consumer/dead-letter-alert'
import { idempotentSink } from './consumer/idempotent-sink'
import { lagAlert } from './consumer/lag-alert'
import { offsetReset } from './consumer/offset-reset'
import { consumerReplay } from './consumer/replay'
import { containment } from './dead-letter/containment'
import { cloudEvents } from './envelope/cloudevents'
import { evolutionCaution } from './evolution/caution'
import { evolutionCompatible } from './evolution/compatible'
import { evolutionLevel } from './evolution/level'
import { evolutionMeaning } from './evolution/meaning'
import { migrationPlan } from './evolution/migration-plan'
import { evolutionNote } from './evolution/note'
import { rehearsed } from './evolution/rehearsed'
import { renameOrRetype } from './evolution/rename-or-retype'
import { rolloutOrder } from './evolution/rollout-order'
import { sunset } from './evolution/sunset'
import { evolutionUndecided } from './evolution/undecided'
import { fieldsProtected } from './fields/protected'
import { securityRequired } from './fields/security-required'
import { fieldsUntagged } from './fields/untagged'
import type { Pack } from './policy'
import { producerAcks } from './producer/acks'
import { producerIdempotence } from './producer/idempotence'
import { producerInFlight } from './producer/in-flight'
import { producerRetries } from './producer/retries'
import { producerValidates } from './producer/validates'
import type { Rule } from './rule'
import { schemaRegistered } from './schema/registered'
import { schemaValid } from './schema/valid'
import { boundaryEncryption } from './security/boundary-encryption'
import { boundaryMtls } from './security/boundary-mtls'
import { securityScheme } from './security/scheme'
import { capacityAlert } from './topic/capacity-alert'
import { topicContract } from './topic/contract'
import { keyStable } from './topic/key-stable'
import { topicReplication } from './topic/replication'

export const PACKS: Record<Pack, Rule[]> = {
  events: [
    cloudEvents,
    schemaValid,
    schemaRegistered,
    producerValidates,
    evolutionLevel,
    evolutionCompatible,
    evolutionUndecided,
    evolutionMeaning,
    evolutionCaution,
    evolutionNote,
    renameOrRetype,
    migrationPlan,
    rolloutOrder,
    rehearsed,
    sunset,
    fieldsProtected,
    securityRequired,
    fieldsUntagged,
    securityScheme,
    boundaryMtls,
    boundaryEncryption,
    containment,
    catalogReferences,
    catalogOwner,
  ],
  kafka: [
    topicContract,
    topicReplication,
    keyStable,
    capacityAlert,
    brokerTls,
    producerAcks,
    producerIdempotence,
    producerRetries,
    producerInFlight,
    consumerDeadLetter,
    consumerClassification,
    deadLetterAlert,
    consumerReplay,
    lagAlert,
    offsetReset,
    idempotentSink,
  ],
}

export const RULES = Object.entries(PACKS).flatMap(([pack, rules]) =>
  rules.map((rule) => ({ ...rule, pack: pack as Pack })),
)

export const RULES_BY_ID: ReadonlyMap<string, Rule> = new Map(RULES.map((rule) => [rule.id, rule]))
