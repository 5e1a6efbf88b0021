import { protocolNameOf } from '@/lib/model/broker-terms'
import type { Catalog } from '@/lib/model/catalog'
import type { ReadResource } from '@/lib/model/catalog-input'
import { canonicalJson, isSame } from '@/lib/model/digest'
import { isJsonObject, type JsonObject } from '@/lib/model/json'
import type { Broker } from '@/lib/model/kinds/broker'
import { authenticationOf, securitySchemesOf, usesTls } from '../servers'
import { Claims, Index, located, over, putFirst } from './claims'
import type { ApiDocument } from './document'
import type { ApiServer } from './server'
import { brokersOf, channelsUsedBy } from './usage'

const endpointOf = (broker: ApiServer['broker']): string =>
  `${protocolNameOf(broker)} ${broker.host.toLowerCase()}${broker.path ?? ''}`

function withSecurity(broker: Broker, schemes: JsonObject[]): Broker {
  if (schemes.length === 0 || isSame(securitySchemesOf(broker), schemes)) return broker
  const { securitySchemes: _schemes, tokenUrl: _url, ...rest } = broker
  const authentication = authenticationOf(schemes)
  const flows = schemes.flatMap(({ flows }) => (isJsonObject(flows) ? Object.values(flows).filter(isJsonObject) : []))
  const tokenUrl = flows.map((flow) => flow.tokenUrl).find((url) => typeof url === 'string' && URL.canParse(url))
  const plain = over<Broker>(rest, {
    ...rest,
    authentication,
    tokenUrl: authentication === 'oauth2' ? (tokenUrl as string) : undefined,
  })
  return isSame(securitySchemesOf(plain), schemes) ? plain : { ...plain, securitySchemes: schemes }
}

/** Servers at one address are one Broker. Each server is given its broker's name. */
export function readBrokers(documents: readonly ApiDocument[], published: Catalog): ReadResource[] {
  const claims = new Claims<{ server: ApiServer; document: ApiDocument }>('Broker', published)
  const atEndpoint = new Index<string>()
  for (const broker of published.all('Broker')) atEndpoint.add(endpointOf(broker), broker.name)

  const members = documents.flatMap((document) => document.servers.map((server) => ({ server, document })))
  for (const { server, document } of putFirst(members, (member) => member.server.name)) {
    const endpoint = endpointOf(server.broker)
    const fresh = [server.id, `${document.name}.${server.id}`]
    const used = new Set(channelsUsedBy(published, document).flatMap(brokersOf))
    // A broker that the service used under this name has moved, unless the document still has a server where it was.
    const moved = fresh.filter((name) => {
      const broker = used.has(name) && published.get('Broker', name)
      return broker && !document.servers.some((other) => endpointOf(other.broker) === endpointOf(broker))
    })
    server.name = claims.add(
      { server, document },
      {
        known: [server.name, ...putFirst(atEndpoint.get(endpoint), (name) => fresh.includes(name)), ...moved],
        fresh,
        joins: (holders) =>
          holders.every((held) => held.document !== document && endpointOf(held.server.broker) === endpoint),
      },
    )
    atEndpoint.add(endpoint, server.name)
  }

  return Array.from(claims.holders, ([name, holders]) => {
    const servers = holders.map(({ server }) => server)
    const before = published.get('Broker', name)
    const said = servers.map(({ broker }) => broker).reduce((first, next) => over(next, first))
    const tls = before && usesTls(before) ? undefined : said.tls
    const schemes = new Map(
      servers.flatMap((server) => server.schemes.map((scheme) => [canonicalJson(scheme), scheme])),
    )
    const protocol = said.protocolName && before?.protocolName === said.protocolName ? before.protocol : said.protocol
    const { protocolName: _name, ...unsaid } = before ?? ({} as Partial<Broker>)
    const broker = withSecurity(over<Broker>(unsaid, { kind: 'Broker', name, ...said, protocol, tls }), [
      ...schemes.values(),
    ])
    const { part } = holders[0].server
    return located(broker, (key) => part.get({ authentication: 'security', tls: 'protocol' }[key] ?? key).place)
  })
}
