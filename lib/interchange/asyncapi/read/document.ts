// Reads 2.x and 3.x into one shape, which no longer shows the version.

import type { JsonObject } from '@/lib/model/json'
import type { Channel, ChannelEntry } from '@/lib/model/kinds/channel'
import { toName } from '../../names'
import { type ChannelHints, channelHints, documentHints, operationHints } from '../hints'
import { addressOf } from '../routes'
import { type ApiMessage, constantOf, type MessageContext, readMessage } from './message'
import { identityOf, Part, type Tree } from './part'
import type { References } from './references'
import { type ApiServer, readSecurity, readServer } from './server'

export interface ApiChannel {
  id: string
  part: Part
  /** Its name in the catalog, once that is known. */
  name?: string
  /** Empty where it is only known at run time. */
  address: Required<Channel>['address']
  hints: ChannelHints
  servers: ApiServer[]
  messages: Set<ApiMessage>
}

/** An operation or its reply, as the document's application sees it. */
export interface ApiUse extends Pick<ChannelEntry, 'qos' | 'retain'> {
  action: 'send' | 'receive'
  part: Part
  channel: ApiChannel
  messages: ApiMessage[]
  schemes: JsonObject[]
  group?: string
  /** Set where it only sets aside what could not be handled on this channel. */
  deadLettersOf?: string
}

export interface ApiDocument {
  path: string
  part: Part
  /** The title, and then its name in the catalog. */
  name: string
  /** The export of a channel, an event or a domain describes no one application. */
  isService: boolean
  /** The export of a channel has all of its messages, in their order. */
  isWholeChannel: boolean
  servers: ApiServer[]
  channels: ApiChannel[]
  uses: ApiUse[]
}

class DocumentReader {
  readonly servers: ApiServer[]
  readonly channels = new Map<string, ApiChannel>()
  readonly uses: ApiUse[] = []
  private readonly messages = new Map<string, ApiMessage>()

  constructor(
    private readonly root: Part,
    private readonly context: MessageContext,
  ) {
    const servers = root.get('servers').entries()
    this.servers = servers.flatMap(([id, part]) => readServer(id, part, root, context.isV2) ?? [])
    for (const [id, part] of root.get('channels').entries()) {
      if (context.isV2) this.readV2Channel(id, part)
      else this.channelAt(part, id)
    }
    if (!context.isV2) for (const [id, part] of root.get('operations').entries()) this.readV3Operation(id, part)
    else if (root.get('operations').isMapping) {
      root.get('operations').flag('error', 'AsyncAPI 2.x has no operations here.', 'Set asyncapi to 3.0.0.')
    }

    // A server with no security of its own has that of its operations, if each has some.
    for (const server of this.servers.filter(({ schemes }) => schemes.length === 0)) {
      const uses = this.uses.filter(({ channel }) => channel.servers.includes(server))
      if (uses.every(({ schemes }) => schemes.length > 0)) server.schemes = uses.flatMap(({ schemes }) => schemes)
    }
  }

  private messagesAt(channel: ApiChannel, parts: [key: string, Part][]): ApiMessage[] {
    return parts.flatMap(([key, part]) => {
      if (part.value !== undefined && !part.isMapping) part.flag('error', 'A message is a mapping.')
      if (!part.isMapping) return []
      const message = this.messages.get(identityOf(part.spot)) ?? readMessage(part, key, this.context)
      this.messages.set(identityOf(part.spot), message)
      channel.messages.add(message)
      return message
    })
  }

  private addChannel(identity: string, id: string, part: Part, written: string | undefined): ApiChannel {
    const hints = part.hints(channelHints)
    const topic = part.get('bindings', 'kafka', 'topic').text
    const isSpelled = (template: string | undefined): boolean =>
      template !== undefined && addressOf(template).address === written
    // An export repeats the address as the topic, so there an edit to either one counts.
    const address =
      hints.address !== undefined && (topic ?? hints.address) === hints.address
        ? isSpelled(hints.address)
          ? hints.address
          : written
        : (topic ?? written)

    const listed = part.get('servers').items()
    const servers = listed.flatMap((entry) => {
      const { spot, value } = this.context.isV2 ? this.root.get('servers', entry.text ?? '') : entry
      if (this.context.isV2 && value === undefined) entry.flag('error', `There is no server ${entry.text}.`)
      return this.servers.filter((server) => identityOf(server.part.spot) === identityOf(spot))
    })
    const channel: ApiChannel = {
      id,
      part,
      name: hints.name,
      address: address ?? '',
      hints,
      servers: listed.length > 0 ? servers : this.servers,
      messages: new Set(),
    }
    this.channels.set(identity, channel)
    return channel
  }

  private addUse(action: ApiUse['action'], operation: Part, channel: ApiChannel, messages: ApiMessage[]): ApiUse {
    const part = operation.withTraits(this.context.isV2)
    const retain = part.get('bindings', 'mqtt', 'retain').value
    const use: ApiUse = {
      action,
      part: operation,
      channel,
      messages,
      schemes: readSecurity(part, this.root, this.context.isV2),
      group: constantOf(part.get('bindings', 'kafka', 'groupId')),
      qos: ([0, 1, 2] as const).find((level) => level === part.get('bindings', 'mqtt', 'qos').integer),
      retain: typeof retain === 'boolean' ? retain : undefined,
      deadLettersOf: part.hints(operationHints).deadLettersOf,
    }
    this.uses.push(use)
    return use
  }

  private readV2Channel(address: string, part: Part): void {
    if (address.startsWith('x-') && !part.get('publish').or(part.get('subscribe')).isMapping) return
    const channel = this.addChannel(address, address, part, address)
    // Each verb says what others may do, so the application does the opposite.
    for (const [verb, action] of [
      ['subscribe', 'send'],
      ['publish', 'receive'],
    ] as const) {
      const operation = part.get(verb)
      if (!operation.isMapping) continue
      const message = operation.get('message')
      const key = operation.get('operationId').text ?? `${address}.${verb}`
      const choices = message.get('oneOf').items()
      const parts = choices.map((choice, index): [string, Part] => [`${key}.${index + 1}`, choice])
      this.addUse(action, operation, channel, this.messagesAt(channel, parts.length > 0 ? parts : [[key, message]]))
    }
  }

  private channelAt(part: Part, id: string): ApiChannel | undefined {
    if (!part.isMapping) {
      if (part.value !== undefined) part.flag('error', 'A channel is a mapping, or a $ref to one.')
      return undefined
    }
    const known = this.channels.get(identityOf(part.spot))
    if (known) return known
    if (part.get('publish').or(part.get('subscribe')).isMapping) {
      part.flag('error', 'AsyncAPI 3.x has no publish or subscribe.', 'Use operations, or set asyncapi to 2.6.0.')
    }
    const channel = this.addChannel(identityOf(part.spot), id, part, part.get('address').text)
    this.messagesAt(channel, part.get('messages').entries())
    return channel
  }

  /** An operation that lists no messages has all of its channel's. */
  private messagesOf(user: Part, channel: ApiChannel, id: string): ApiMessage[] {
    const listed = user.get('messages')
    if (listed.value === undefined) return [...channel.messages]
    return this.messagesAt(
      channel,
      listed.items().map((part) => [id, part]),
    )
  }

  private readV3Operation(id: string, operation: Part): void {
    if (operation.value === undefined && operation.written.value) return
    const action = operation.get('action').text?.trim().toLowerCase()
    if (action !== 'send' && action !== 'receive') {
      return operation.get('action').flag('error', `The action of ${id} has to be send or receive.`)
    }
    if (!operation.get('channel').written.value) return operation.flag('error', `The operation ${id} needs a channel.`)
    const channel = this.channelAt(operation.get('channel'), id)
    if (!channel) return
    const { schemes } = this.addUse(action, operation, channel, this.messagesOf(operation, channel, id))

    const reply = operation.get('reply')
    if (!reply.isMapping) return
    const replyId = `${id}.reply`
    const back =
      this.channelAt(reply.get('channel'), replyId) ??
      (reply.get('address').isMapping ? this.addChannel(identityOf(reply.written), replyId, reply, undefined) : channel)
    const use = this.addUse(action === 'send' ? 'receive' : 'send', reply, back, this.messagesOf(reply, back, replyId))
    use.schemes = schemes
  }
}

export function readDocument(tree: Tree, references: References): ApiDocument | undefined {
  const root = Part.at(references, { tree, pointer: '', value: tree.document })
  const version = root.get('asyncapi')
  const major = /^([23])(\.|$)/.exec(version.text?.trim() ?? '')?.[1]
  if (!major) {
    const message = `evseal reads AsyncAPI 2.x and 3.x, and this is ${version.text ?? 'neither'}.`
    return void version.flag('error', message, undefined, 'file/unsupported')
  }
  const title = root.get('info', 'title')
  if (!title.text) return void title.flag('error', 'The document needs info.title, which names its service.')

  const { kind = 'Service', schemas = [] } = root.hints(documentHints)
  const { servers, channels, uses } = new DocumentReader(root, {
    isV2: major === '2',
    defaultContentType: root.get('defaultContentType').text,
    schemas: new Map(schemas.map((schema) => [schema.name, schema])),
  })
  const name = toName(title.text.trim())
  return {
    path: tree.path,
    part: root,
    name,
    isService: kind === 'Service',
    isWholeChannel: kind === 'Channel',
    servers,
    channels: [...channels.values()],
    uses,
  }
}
