import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server } from 'node:http'
import { createServer as createTlsServer, type ServerOptions } from 'node:https'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import type { Row, SchemaInput } from '../wire'

export interface Quirks {
  /** 8 adds guid, ts and deleted to a row, and names Avro. Karapace and Apicurio write nulls. */
  dialect?: 'confluent-7' | 'confluent-8' | 'nulls'
  /** `ignored` sends everything each time. A number cuts each page off there. */
  paging?: 'ignored' | number
  lacks?: ('contexts' | 'schemas' | 'mode' | 'deleted' | 'compatibility-of-all')[]
  prefix?: string
  /** Headers that each request must carry. */
  requires?: Record<string, string>
  tls?: ServerOptions
}

type Stored = Row & { deleted?: boolean }
type Answer = [status: number, body: unknown, headers?: Record<string, string>]

const refusal = (code: number, message: string): Answer => [
  Number(String(code).slice(0, 3)),
  { error_code: code, message },
]
const contextOf = (subject: string) => /^:(\.[^:]*):/.exec(subject)?.[1] ?? '.'

/** Confluent stores its own rendering of a text, and not the author's. */
function rendered({ schema, schemaType }: SchemaInput) {
  return schemaType === 'PROTOBUF' ? schema.replace(/\s*\/\/.*/g, '') : JSON.stringify(JSON.parse(schema))
}

/** A registry in memory, with the ways in which real ones differ. It shares no code with evseal's own. */
export class QuirkyRegistry {
  url = ''
  readonly subjects = new Map<string, Stored[]>()
  /** By subject or context. The registry's own is under the empty name. */
  readonly configs = new Map<string, object>([['', { compatibilityLevel: 'BACKWARD' }]])
  readonly modes = new Map<string, string>()
  /** Each as `GET /subjects?deleted=true`. */
  readonly requests: string[] = []
  /** Answers in the registry's place, to play a fault. */
  intercept?: (request: string) => Answer | 'hang up' | undefined | Promise<Answer | undefined>
  /** Why a schema may not follow an earlier version. */
  objection?: (input: SchemaInput, earlier: Row) => string | undefined
  private readonly highestIds = new Map<string, number>()
  private server!: Server

  constructor(readonly quirks: Quirks = {}) {}

  async start() {
    const { tls, prefix = '' } = this.quirks
    this.server = (tls ? createTlsServer(tls) : createServer()).on('request', async (request, response) => {
      const answer = await this.answer(request, await text(request))
      if (answer === 'hang up') return void request.socket.destroy()
      const [status, body, headers] = answer
      response.writeHead(status, { 'content-type': 'application/vnd.schemaregistry.v1+json', ...headers })
      response.end(typeof body === 'string' ? body : JSON.stringify(body))
    })
    await once(this.server.listen(0, '127.0.0.1'), 'listening')
    this.url = `${tls ? 'https' : 'http'}://127.0.0.1:${(this.server.address() as AddressInfo).port}${prefix}`
    return this
  }

  stop() {
    this.server.close()
    this.server.closeAllConnections()
  }

  /** Puts in a version as it is. A schema that is not text is written as JSON. */
  add(subject: string, schema: string | object, details: Partial<Stored> = {}) {
    const rows = this.subjects.get(subject) ?? []
    const highest = this.highestIds.get(contextOf(subject)) ?? 0
    const row = {
      subject,
      version: (rows.at(-1)?.version ?? 0) + 1,
      id: highest + 1,
      schema: typeof schema === 'string' ? schema : JSON.stringify(schema),
      ...details,
    }
    this.highestIds.set(contextOf(subject), Math.max(highest, row.id))
    this.subjects.set(subject, [...rows, row])
    return row
  }

  private rowsOf(subject: string, withDeleted = false) {
    return (this.subjects.get(subject) ?? []).filter(({ deleted }) => withDeleted || !deleted)
  }

  private shown({ deleted = false, guid, ts, ...row }: Stored) {
    const { dialect } = this.quirks
    if (dialect === 'confluent-8') return { schemaType: 'AVRO', ...row, guid, ts, deleted }
    return dialect === 'nulls' ? { references: null, metadata: null, ruleSet: null, ...row } : row
  }

  private async answer(request: IncomingMessage, body: string): Promise<Answer | 'hang up'> {
    const { prefix = '', requires = {}, lacks = [], paging } = this.quirks
    if (!request.url!.startsWith(prefix)) return [404, 'Not found']
    const [path = '', search] = request.url!.slice(prefix.length).split('?')
    const line = `${request.method} ${request.url!.slice(prefix.length)}`
    this.requests.push(line)
    if (Object.entries(requires).some(([name, value]) => request.headers[name] !== value)) {
      return refusal(40101, `Unauthorized: ${request.headers.authorization}`)
    }
    const intercepted = await this.intercept?.(line)
    if (intercepted) return intercepted

    const query = new URLSearchParams(search)
    const segments = path.split('/').slice(1).map(decodeURIComponent)
    const [section, subject = '', part, version] = segments
    if (lacks.some((lacked) => lacked === section)) return [404, '<h1>Not found</h1>']
    if (query.has('deleted') && lacks.includes('deleted')) return refusal(400, 'Unknown parameter: deleted')
    if (request.method === 'POST') return this.post(segments, JSON.parse(body))

    const withDeleted = query.get('deleted') === 'true'
    const page = (items: unknown[]): Answer => {
      const offset = Number(query.get('offset'))
      const limit = Math.min(Number(query.get('limit') ?? Infinity), Number(paging ?? Infinity))
      return [200, paging === 'ignored' ? items : items.slice(offset, offset + limit)]
    }
    const listed = () => {
      const wanted = query.get('subjectPrefix') ?? ''
      return [...this.subjects.keys()].filter(
        (name) =>
          (wanted === ':*:' || contextOf(name) === contextOf(wanted)) && this.rowsOf(name, withDeleted).length > 0,
      )
    }
    const inherited = query.has('defaultToGlobal')

    if (section === 'contexts') return page([...new Set(['.', ...[...this.subjects.keys()].map(contextOf)])])
    if (section === 'schemas' && subject === 'ids') {
      const row = listed()
        .flatMap((name) => this.rowsOf(name, true))
        .find(({ id }) => id === Number(part))
      return row ? [200, this.shown(row)] : refusal(40403, 'Schema not found')
    }
    if (section === 'schemas') {
      const [status, rows] = page(listed().flatMap((name) => this.rowsOf(name, withDeleted)))
      return [status, (rows as Stored[]).map((row) => this.shown(row))]
    }
    if (section === 'config') {
      const config = this.configs.get(subject) ?? (inherited && this.configs.get(''))
      return config ? [200, config] : refusal(40408, 'Subject does not have subject-level compatibility configured')
    }
    if (section === 'mode') {
      const mode = this.modes.get(subject) ?? (inherited && (this.modes.get('') ?? 'READWRITE'))
      return mode ? [200, { mode }] : refusal(40409, 'Subject does not have subject-level mode configured')
    }
    if (section !== 'subjects') return refusal(404, 'HTTP 404 Not Found')
    if (!part) return page(listed())
    const rows = this.rowsOf(subject, withDeleted)
    if (rows.length === 0) return refusal(40401, `Subject '${subject}' not found.`)
    if (!version) return page(rows.map((row) => row.version))
    const row = version === 'latest' ? rows.at(-1) : rows.find((held) => held.version === Number(version))
    return row ? [200, this.shown(row)] : refusal(40402, `Version ${version} not found.`)
  }

  private post(segments: string[], input: SchemaInput): Answer {
    const isTest = segments[0] === 'compatibility'
    const [, subject = '', part, version] = isTest ? segments.slice(1) : segments
    const live = this.rowsOf(subject)
    const missing = input.references?.find((to) => !this.rowsOf(to.subject).some((row) => row.version === to.version))
    if (missing) return refusal(42201, `Invalid schema: no version ${missing.version} of ${missing.subject}`)
    const { compatibilityLevel } = (this.configs.get(subject) ?? this.configs.get('')) as { compatibilityLevel: string }
    const binding = compatibilityLevel.endsWith('_TRANSITIVE') ? live : live.slice(-1)
    const objections = (rows: Stored[]) => rows.flatMap((row) => this.objection?.(input, row) ?? [])

    if (isTest) {
      if (!version && this.quirks.lacks?.includes('compatibility-of-all')) return [404, 'Not found']
      const messages = objections(version ? live.filter((row) => row.version === Number(version)) : binding)
      return [200, { is_compatible: messages.length === 0, messages }]
    }
    const references = input.references?.length ? input.references : undefined
    const schema = rendered(input)
    const same = live.find(
      (row) => row.schema === schema && JSON.stringify(row.references) === JSON.stringify(references),
    )
    if (!part) return same ? [200, this.shown(same)] : refusal(live.length > 0 ? 40403 : 40401, 'Not found')
    if (same) return [200, { id: same.id }]
    if ((this.modes.get(subject) ?? this.modes.get('')) === 'READONLY') return refusal(42205, 'In read-only mode')
    const [objection] = objections(binding)
    if (objection) return refusal(409, objection)
    const schemaType = input.schemaType === 'AVRO' ? undefined : input.schemaType
    return [200, { id: this.add(subject, schema, { schemaType, references }).id }]
  }
}

/** An Avro record whose fields are optional strings. */
export function record(fullName: string, ...fields: (string | object)[]) {
  return {
    type: 'record',
    name: fullName,
    fields: fields.map((name) => (typeof name === 'string' ? { name, type: 'string', default: '' } : name)),
  }
}
