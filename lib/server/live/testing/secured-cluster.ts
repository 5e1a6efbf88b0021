import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ConnectionSettings } from '../connection-settings'
import type { Acl } from './kafka-users'

const { KAFKA_TLS_FOLDER, KAFKA_TLS_BROKERS, KAFKA_MTLS_BROKERS, KAFKA_SASL_BROKERS } = process.env

/** Whether the real cluster also has the listeners and the user that docs/developing.md describes. */
export const isSecured = Boolean(KAFKA_TLS_FOLDER && KAFKA_TLS_BROKERS && KAFKA_MTLS_BROKERS && KAFKA_SASL_BROKERS)

export const PRINCIPAL = 'User:evseal'

/** As the docs list them. */
export const LEAST_ACLS: Acl[] = [
  { on: 'topic', name: '*', operation: 'describe' },
  { on: 'topic', name: '*', operation: 'describe_configs' },
  { on: 'group', name: '*', operation: 'describe' },
  { on: 'broker', name: 'kafka-cluster', operation: 'describe' },
  { on: 'topic', name: '*', operation: 'read' },
]

export function securedSettings() {
  const [authority, certificate, key] = ['ca.pem', 'evseal.pem', 'evseal.key'].map((name) =>
    readFileSync(join(KAFKA_TLS_FOLDER!, name), 'utf8'),
  )
  const sasl = (mechanism: NonNullable<ConnectionSettings['sasl']>['mechanism'], password = 'evseal-secret') => ({
    servers: KAFKA_SASL_BROKERS!.split(','),
    tls: { authority },
    sasl: { mechanism, username: 'evseal', password },
  })
  return {
    tls: { servers: KAFKA_TLS_BROKERS!.split(','), tls: { authority } },
    mutualTls: { servers: KAFKA_MTLS_BROKERS!.split(','), tls: { authority, certificate, key } },
    sasl,
  }
}
