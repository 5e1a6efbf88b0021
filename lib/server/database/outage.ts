export const NO_ANSWER =
  'The database does not answer. It may be restarting, or its disk may be full. Try again in a moment.'
const NO_ROOM = "The database's disk is full, so nothing can be saved. All that was saved before is safe."

/** PostgreSQL's classes for connections, resources, shutdowns and I/O, and its codes for a standby and an idle transaction. */
const UNAVAILABLE_STATES = /^(08...|53...|57P..|58030|25006|25P03)$/
/** Prisma's for a server that it cannot reach, or on which it cannot begin or finish a transaction. */
const UNAVAILABLE_CODES = /^(P100[0128]|P1017|P2024|P2028|P2037)$/
/** The driver gives these no code. */
const LOST_CONNECTION =
  /^(Connection terminated|Client has encountered a connection error|Client was closed|timeout exceeded when trying to connect)/

interface DatabaseError extends NodeJS.ErrnoException {
  cause?: { kind?: string; originalCode?: string }
  meta?: { driverAdapterError?: DatabaseError }
}

/** What to tell a caller, where an error comes of the database's state and is no fault of evseal. */
export function outageMessage(thrown: unknown): string | undefined {
  if (!(thrown instanceof Error)) return undefined
  const error = thrown as DatabaseError
  const { cause } = error.meta?.driverAdapterError ?? error
  const state = cause?.originalCode ?? error.code ?? ''
  if (state === '53100') return NO_ROOM
  const isOutage =
    UNAVAILABLE_STATES.test(state) ||
    UNAVAILABLE_CODES.test(state) ||
    LOST_CONNECTION.test(error.message) ||
    ['DatabaseNotReachable', 'ConnectionClosed', 'SocketTimeout'].includes(cause?.kind ?? '') ||
    // A socket's error, which came through Prisma or straight from the driver.
    (/^E[A-Z_]+$/.test(state) && ('clientVersion' in error || /node_modules.pg\b/.test(error.stack ?? '')))
  return isOutage ? NO_ANSWER : undefined
}
