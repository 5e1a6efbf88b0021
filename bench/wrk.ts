import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { scratchFolder } from '@/lib/testing/command'
import { findProgram } from '@/lib/testing/programs'

/** Stands in a request's path or body for a number that no other request has. */
export const FRESH = '@@'

export interface Load {
  /** They are sent in turn. With a body, it is a POST. */
  requests: { path: string; body?: string }[]
  token: string
  connections?: number
  seconds?: number
}

export interface Throughput {
  perSecond: number
  /** In milliseconds. */
  p99: number
}

let runs = 0

function script({ requests, token }: Load): string {
  const pieces = (text: string): string => `{${text.split(FRESH).map((piece) => `[==[${piece}]==]`)}}`
  const rows = requests.map(({ path, body }) => `{${pieces(path)}${body === undefined ? '' : `, ${pieces(body)}`}}`)
  return `
    wrk.headers["Authorization"] = "Bearer ${token}"
    wrk.headers["Content-Type"] = "application/vnd.schemaregistry.v1+json"
    local rows, count = {${rows}}, ${++runs * 10_000_000}
    function request()
      count = count + 1
      local row = rows[count % #rows + 1]
      if row.ready then return row.ready end
      local text = wrk.format(row[2] and "POST" or "GET", table.concat(row[1], count), nil, row[2] and table.concat(row[2], count))
      if #row[1] == 1 and (not row[2] or #row[2] == 1) then row.ready = text end
      return text
    end
    function done(summary, latency)
      local errors = summary.errors
      io.stderr:write(summary.requests / summary.duration * 1e6, " ", latency:percentile(99) / 1e3, " ", errors.status + errors.read + errors.timeout)
    end`
}

export async function wrk(url: string, load: Load): Promise<Throughput> {
  if (!findProgram('wrk')) throw new Error('The registry is measured with wrk. Install it.')
  const { connections = 32, seconds = 2 } = load
  const path = join(scratchFolder(), 'load.lua')
  writeFileSync(path, script(load))
  const { stderr } = await promisify(execFile)('wrk', [
    '-t1',
    `-c${connections}`,
    `-d${seconds}s`,
    '--timeout=30s',
    '-s',
    path,
    url,
  ])
  const [perSecond = NaN, p99 = NaN, failures] = stderr.split(' ').map(Number)
  if (failures !== 0) throw new Error(`${failures} requests for ${load.requests[0]?.path} failed.`)
  return { perSecond, p99 }
}

const BARE_SERVER = `
  const answer = Buffer.from(process.argv[1])
  const headers = { 'content-type': 'application/json', 'content-length': answer.length }
  const server = require('node:http').createServer((request, response) => {
    if (request.method === 'GET') return response.writeHead(200, headers).end(answer)
    request.on('data', () => {}).on('end', () => response.writeHead(200, headers).end(answer))
  })
  server.listen(0, '127.0.0.1', () => console.log(server.address().port))`

/** The yardstick: a node:http server that reads a request and gives this answer. */
export async function withBareServer<Result>(answer: string, use: (url: string) => Promise<Result>): Promise<Result> {
  const server = spawn(process.execPath, ['-e', BARE_SERVER, answer])
  try {
    const [port] = await once(server.stdout, 'data')
    return await use(`http://127.0.0.1:${Number(port)}`)
  } finally {
    server.kill()
  }
}
