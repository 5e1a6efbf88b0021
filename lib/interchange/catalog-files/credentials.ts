import type { Finding } from '@/lib/model/finding'
import { toPointer } from '@/lib/model/json'
import { keyOf } from '@/lib/model/keys'
import type { Service } from '@/lib/model/kinds/service'

const SECRET_NAME =
  /passw(or)?d|passphrase|pwd|secret|jaas|user.?info|authorization|(api|access|private|account|keystore).?key|(^|[._-])ssl[._-]key([._-]pem)?$|(token|credentials?|connection.?string)$/i

/** A password in an address or a connection string, or a private key, under any name. */
const SECRET_VALUE = /:\/\/[^\s/@:]*:[^\s/@]+@|(passw(or)?d|secret|accesskey|token)\s?=|PRIVATE KEY-----/i

export function isCredential(name: string, value: string): boolean {
  return SECRET_NAME.test(name) || SECRET_VALUE.test(value)
}

/** Takes the settings that hold credentials out of a service, since everyone who signs in can read the catalog. */
export function withoutCredentials(service: Service): { service: Service; findings: Finding[] } {
  const findings: Finding[] = []
  const produces = service.produces?.map((production, index) => {
    if (!production.config) return production
    const settings = Object.entries(production.config).filter(([setting, value]) => {
      if (!isCredential(setting, String(value))) return true
      findings.push({
        rule: 'file/credential',
        severity: 'info',
        message: `${setting} holds a credential, so it was left out of the catalog.`,
        resource: keyOf(service),
        pointer: toPointer(['produces', index, 'config', setting]),
      })
      return false
    })
    return { ...production, config: Object.fromEntries(settings) }
  })
  return { service: findings.length > 0 ? { ...service, produces } : service, findings }
}
