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
import { describeField } from './describe/field'
import { describePlaceholder } from './describe/placeholder'
import { describeSchema } from './describe/schema'
import { upstreamFacts } from './describe/upstream-facts'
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
import { generatedFresh, generatedUntouched } from './generated/lock-file'
import { hitListDecided } from './hit-list/decided'
import { discrepancy } from './hit-list/discrepancy'
import { dropReason } from './hit-list/drop-reason'
import { modelled } from './hit-list/modelled'
import { hitListPresent } from './hit-list/present'
import { probed } from './hit-list/probed'
import { samplesValid } from './hit-list/samples-valid'
import { DRIFT } from './live/drift'
import { baseMessage } from './model/base-message'
import { catchAll } from './model/catch-all'
import { modelKey } from './model/key'
import { referenceData } from './model/reference-data'
import { upstreamSemantics } from './model/upstream-semantics'
import { namingEnglish } from './naming/english'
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
import { extensionEnabled } from './structure/extension-enabled'
import { noComposition } from './structure/no-composition'
import { nullability } from './structure/nullability'
import { refInType } from './structure/ref-in-type'
import { uniqueId } from './structure/unique-id'
import { templateField } from './template/field'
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
  sources: [
    hitListPresent,
    hitListDecided,
    dropReason,
    probed,
    modelled,
    samplesValid,
    discrepancy,
    referenceData,
    catchAll,
    upstreamSemantics,
    modelKey,
    baseMessage,
    templateField,
    describeSchema,
    describeField,
    describePlaceholder,
    upstreamFacts,
    namingEnglish,
    noComposition,
    refInType,
    uniqueId,
    extensionEnabled,
    nullability,
    generatedFresh,
    generatedUntouched,
  ],
  live: Object.values(DRIFT),
}

export const RULES = Object.entries(PACKS).flatMap(([pack, rules]) =>
  rules.map((rule) => ({ ...rule, pack: pack as Pack })),
)

export const RULES_BY_ID: ReadonlyMap<string, Rule> = new Map(RULES.map((rule) => [rule.id, rule]))
