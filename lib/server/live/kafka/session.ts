import { protocolErrorsCodesById, Reader } from '@platformatic/kafka'
import { chunksOf } from '@/lib/model/chunks'
import { groupBy } from '@/lib/model/list-map'
import { Unanswered, unanswered } from './cluster'
import { type Api, apiVersions } from './requests'
import type { Wire } from './wire'

const NOT_AUTHORISED = /_AUTHORIZATION_FAILED$/

const OUTAGES: [pattern: RegExp, says: string][] = [
  [/^(COORDINATOR_NOT_AVAILABLE|NOT_COORDINATOR)$/, 'No node coordinates the group at the moment.'],
  [/^COORDINATOR_LOAD_IN_PROGRESS$/, 'A node is still loading its groups.'],
  [/^(LEADER_NOT_AVAILABLE|NOT_LEADER_OR_FOLLOWER|OFFSET_NOT_AVAILABLE)$/, 'A partition is changing its leader.'],
]

export function errorNameOf(code: number): string {
  return protocolErrorsCodesById[code] ?? `error ${code}`
}

/** What an error code means, for a request that takes the given ACL. */
export function refusalOf(code: number, acl: string): Unanswered {
  const name = errorNameOf(code)
  return NOT_AUTHORISED.test(name)
    ? new Unanswered(`The connection lacks ${acl}.`, acl)
    : new Unanswered(OUTAGES.find(([pattern]) => pattern.test(name))?.[1] ?? `The broker answered ${name}.`)
}

export function addressOf({ host, port }: { host: string; port: number }): string {
  return `${host.includes(':') ? `[${host}]` : host}:${port}`
}

/** Splits items among the brokers that answer for them, in requests of a bounded size. */
export function batchesOf<Item, Node>(
  items: Iterable<Item>,
  size: number,
  nodeOf: (item: Item) => Node,
): [Node, Item[]][] {
  return [...groupBy(items, nodeOf)].flatMap(([node, all]) =>
    Array.from(chunksOf(all, size), (batch): [Node, Item[]] => [node, batch]),
  )
}

/** Asks the brokers of one cluster, in the versions that it speaks. */
export class Session {
  /** By id, as the latest metadata gave them. */
  readonly brokers = new Map<number, string>()

  private constructor(
    readonly wire: Wire,
    /** The first of the configured servers to answer. */
    readonly seed: string,
    private versions: { key: number; min: number; max: number }[],
  ) {}

  static open(wire: Wire, servers: string[]): Promise<Session> {
    const attempts = servers.map(async (server) => {
      const session = new Session(wire, server, [{ key: apiVersions.key, min: 0, max: 0 }])
      session.versions = await session.ask(server, apiVersions)
      return session
    })
    return Promise.any(attempts).catch(({ errors }: AggregateError) => {
      wire.close()
      throw new Unanswered(errors.map((error) => unanswered(error).message).join(' '))
    })
  }

  speaks({ key, version }: { key: number; version: number }): boolean {
    return this.versions.some((range) => range.key === key && range.min <= version && version <= range.max)
  }

  async ask<Args extends unknown[], Reply>(
    broker: string | number,
    api: Api<Args, Reply>,
    ...args: Args
  ): Promise<Reply> {
    const { name, key, version, isFlexible } = api
    if (!this.speaks(api)) throw new Unanswered(`The broker does not offer version ${version} of ${name}.`)
    const address = typeof broker === 'string' ? broker : this.brokers.get(broker)
    if (!address) throw new Unanswered('A partition has no leader.')
    const reply = await this.wire.send(address, { key, version, isFlexible, body: api.write(...args).buffer })
    try {
      return api.read(Reader.from(reply))
    } catch {
      throw new Unanswered(`${address} sent a reply to ${name} that is not Kafka's.`)
    }
  }

  askEach<Args extends unknown[], Reply>(api: Api<Args, Reply>, ...args: Args): Promise<Reply[]> {
    return Promise.all(Array.from(this.brokers.keys(), (id) => this.ask(id, api, ...args)))
  }
}
