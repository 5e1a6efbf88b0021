export const KAFKA_FORMS = ['properties', 'strimzi', 'prometheus'] as const
export type KafkaForm = (typeof KAFKA_FORMS)[number]

export const EXPORT_FORMS = ['catalog', 'asyncapi', 'xregistry', ...KAFKA_FORMS] as const
export type ExportForm = (typeof EXPORT_FORMS)[number]
