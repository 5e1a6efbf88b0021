import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { PORTAL_HEADER } from '@/lib/api/v1/protocol'
import { type Api, createClient } from '@/lib/client/api-client'
import type { Role } from '@/lib/model/roles'
import { BINARY, cleanEnvironment, evseal, scratchFolder } from './command'
import { createDatabase } from './postgres'

export const PASSWORD = 'a long test password'

export interface InstanceOptions {
  demo?: boolean
  /** It starts sooner, and nobody can sign in. */
  noPortal?: boolean
  database?: 'embedded' | 'PostgreSQL'
  port?: number
  folder?: string
  env?: Record<string, string>
}

export interface Person extends Api {
  id: string
  email: string
  cookie: string
}

/** The built server, in a process of its own. */
export class Instance {
  url = ''
  /** The one-time link, until there is an admin. */
  setupUrl = ''
  /** The demo's, by role. */
  tokens: Record<string, string> = {}
  log = ''
  admin!: Person
  private process!: ChildProcess

  private constructor(
    readonly options: InstanceOptions,
    readonly env: Record<string, string>,
    readonly folder = options.folder ?? scratchFolder(),
  ) {}

  /** Not yet launched. */
  static async prepare(options: InstanceOptions = {}) {
    const shared: Record<string, string> =
      options.database === 'PostgreSQL' ? { DATABASE_URL: await createDatabase(), EVSEAL_SECRET: 'test'.repeat(8) } : {}
    return new Instance(options, { ...shared, ...options.env })
  }

  static async start(options: InstanceOptions = {}) {
    return (await Instance.prepare(options)).launch()
  }

  /** With its first admin signed in. */
  static async withAdmin(options: InstanceOptions = {}) {
    const instance = await Instance.start(options)
    instance.admin = await instance.join(instance.setupUrl, 'admin')
    return instance
  }

  /** Another server on the same PostgreSQL database. */
  replica(options: InstanceOptions = {}) {
    return new Instance({ ...this.options, port: 0, ...options }, this.env).launch()
  }

  /** Starts it, or after `stop` starts it again on the same data and port. */
  async launch() {
    const port = this.url ? new URL(this.url).port : String(this.options.port ?? 0)
    const args = [
      BINARY,
      'serve',
      '--json',
      '--port',
      port,
      '--data',
      this.folder,
      ...(this.options.demo ? ['--demo'] : []),
      ...(this.options.noPortal ? ['--no-portal'] : []),
    ]
    const child = spawn(process.execPath, args, { env: { ...cleanEnvironment, ...this.env } as NodeJS.ProcessEnv })
    this.process = child
    child.stderr.on('data', (chunk) => (this.log += chunk))
    for await (const line of createInterface(child.stdout)) {
      const announced = JSON.parse(line)
      if (announced.url) return Object.assign(this, announced as object)
    }
    throw new Error(`The server did not start. Has "npm run build" been run?\n${this.log}`)
  }

  get pid() {
    return this.process.pid
  }

  get exitCode() {
    return this.process.exitCode
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    if (this.process.kill(signal)) await once(this.process, 'exit')
  }

  withToken(token: string) {
    return createClient({ origin: this.url, headers: { authorization: `Bearer ${token}` } })
  }

  withCookie(cookie: string) {
    return createClient({ origin: this.url, headers: { cookie, [PORTAL_HEADER]: '1' } })
  }

  evseal(token: string, args: string[], cwd?: string) {
    return evseal(args, { cwd, env: { EVSEAL_URL: this.url, EVSEAL_TOKEN: token } })
  }

  /** Posts one of next-auth's forms as a browser would, and returns the cookies that it sets. */
  async postAuthForm(path: string, form: Record<string, string>, cookie = '') {
    const cookiesOf = (response: Response) =>
      response.headers
        .getSetCookie()
        .map((set) => set.split(';')[0])
        .join('; ')
    const page = await fetch(`${this.url}/api/auth/csrf`)
    const body = new URLSearchParams({ ...(await page.json()), ...form, json: 'true' })
    const response = await fetch(`${this.url}/api/auth/${path}`, {
      method: 'POST',
      body,
      headers: { cookie: `${cookiesOf(page)}; ${cookie}` },
    })
    return { cookie: cookiesOf(response), error: new URL((await response.json()).url).searchParams.get('error') }
  }

  async signIn(email: string, password = PASSWORD, browserCookie = ''): Promise<Person> {
    const { cookie, error } = await this.postAuthForm('callback/password', { email, password }, browserCookie)
    if (error) throw new Error(error)
    const api = this.withCookie(cookie)
    return Object.assign(api, { id: (await api('GET /me', {})).id, email, cookie })
  }

  async join(link: string, name: string) {
    const input = { name, email: `${name}@example.com`, password: PASSWORD }
    return this.signIn((await this.withToken(new URL(link).hash.slice(1))('POST /invitation/accept', input)).email)
  }

  async addPerson(name: string, roles: Role[], teams: string[] = []) {
    return this.join((await this.admin('POST /invitations', { email: `${name}@example.com`, roles, teams })).link, name)
  }
}
