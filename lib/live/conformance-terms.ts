export const CHECKS = ['envelope', 'schema', 'payload', 'key'] as const
export type Check = (typeof CHECKS)[number]

/** All that a report can say of a record. A validator's own message may quote a value, so none is passed on. */
export const FAULTS = {
  'no-envelope': { check: 'envelope', says: 'It is not a CloudEvent.' },
  'bad-envelope': { check: 'envelope', says: 'Its CloudEvents attributes are missing or malformed.' },
  'foreign-type': { check: 'envelope', says: "Its type is not one of the channel's events." },
  'retired-type': { check: 'envelope', says: 'Its event is retired.' },
  'unnamed-schema': { check: 'schema', says: 'It does not name its schema.' },
  'foreign-schema': { check: 'schema', says: 'It names a schema that is no approved version for the channel.' },
  'deleted-schema': { check: 'schema', says: 'Its schema version has been deleted.' },
  undecodable: { check: 'payload', says: 'It cannot be decoded with its schema.' },
  invalid: { check: 'payload', says: 'It does not meet its schema.' },
  'no-key': { check: 'key', says: 'It has no key.' },
  'wrong-key': { check: 'key', says: 'Its key is not the key template, filled from its payload.' },
} satisfies Record<string, { check: Check; says: string }>
export type Fault = keyof typeof FAULTS
