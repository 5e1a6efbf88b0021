/** Why a consumer sets a record aside. */
export const FAILURE_CLASSES = ['deserialization', 'schema-mismatch', 'business-rule'] as const
export type FailureClass = (typeof FAILURE_CLASSES)[number]
