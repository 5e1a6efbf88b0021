/** Confluent's codes. The HTTP status is a code's first three digits. */
const ERROR_CODES = {
  badRequest: 400,
  unknownRoute: 404,
  unknownSubject: 40401,
  unknownVersion: 40402,
  unknownSchema: 40403,
  subjectIsDeleted: 40404,
  subjectIsNotDeleted: 40405,
  versionIsDeleted: 40406,
  versionIsNotDeleted: 40407,
  noOwnConfig: 40408,
  noOwnMode: 40409,
  wrongMethod: 405,
  incompatible: 409,
  invalidSchema: 42201,
  invalidVersion: 42202,
  invalidConfig: 42203,
  invalidMode: 42204,
  notPermitted: 42205,
  stillReferenced: 42206,
  idMismatch: 42207,
  invalidSubject: 42208,
  tooLarge: 42209,
} as const

export class RegistryError extends Error {
  readonly errorCode: number

  constructor(reason: keyof typeof ERROR_CODES, message: string) {
    super(message)
    this.errorCode = ERROR_CODES[reason]
  }
}

/** By its shape, since one that was thrown on the engine's thread arrives without its class. */
export function isRegistryError(error: unknown): error is RegistryError {
  return error instanceof Error && 'errorCode' in error && typeof error.errorCode === 'number'
}
