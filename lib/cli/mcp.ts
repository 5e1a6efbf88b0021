// Relays MCP between standard input and output and the server's /mcp, so that the tools are written once.

import { once } from 'node:events'
import { parseArgs } from 'node:util'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { ErrorCode, isJSONRPCRequest, type JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js'
import { MCP_PATH } from '@/lib/api/v1/protocol'
import { serverAccess } from './connect'
import { JSON_OPTION } from './output'

export async function run(args: string[]): Promise<number> {
  parseArgs({ args, options: JSON_OPTION })
  const { origin, headers } = serverAccess()
  const client = new StdioServerTransport()
  const server = new StreamableHTTPClientTransport(new URL(origin + MCP_PATH), {
    requestInit: { headers, redirect: 'error' },
  })

  async function relay(request: JSONRPCMessage): Promise<void> {
    try {
      await server.send(request)
    } catch (error) {
      const message = `The evseal at ${origin} did not answer. ${(error as Error).message}`
      if (isJSONRPCRequest(request))
        await client.send({ jsonrpc: '2.0', id: request.id, error: { code: ErrorCode.InternalError, message } })
    }
  }

  client.onmessage = (request) => void relay(request)
  client.onerror = ({ message }) => console.error(`That line is not an MCP message: ${message}`)
  server.onmessage = (answer) => void client.send(answer)
  await Promise.all([server.start(), client.start(), once(process.stdin, 'end')])
  return 0
}
