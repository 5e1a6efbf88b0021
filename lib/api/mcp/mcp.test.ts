import { readFileSync } from 'node:fs'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { describe, expect, onTestFinished, test } from 'vitest'
import { BINARY } from '@/lib/testing/command'
import { company } from '@/lib/testing/company'
import { avroText, ORDER_FIELDS } from '@/lib/testing/orders'

const staff = company({})

/** The example's two entries, pointed at this instance. */
function transportOf(way, token) {
  const text = readFileSync('examples/mcp/mcp.json', 'utf8').replaceAll(
    'https://evseal.example.com',
    staff.instance.url,
  )
  const { evseal, 'evseal-over-http': http } = JSON.parse(text.replaceAll(/\bTOKEN\b/g, token)).mcpServers
  return way === 'stdio'
    ? new StdioClientTransport({ command: process.execPath, args: [BINARY, ...evseal.args], env: evseal.env })
    : new StreamableHTTPClientTransport(new URL(http.url), { requestInit: { headers: http.headers } })
}

describe.each(['stdio', 'HTTP'])('over %s', (way) => {
  async function connect(token) {
    const client = new Client({ name: 'test', version: '1' })
    onTestFinished(() => client.close())
    await client.connect(transportOf(way, token))
    const call = async (name, input) => {
      const { content, isError } = await client.callTool({ name, arguments: input })
      if (isError) throw new Error(content[0].text)
      return JSON.parse(content[0].text)
    }
    return { client, call }
  }
  const tokenOf = async (person) => (await person('POST /tokens', { name: 'assistant' })).token

  test('an assistant finds a field, reads its contract, checks a change and proposes it', async () => {
    const { event, schema, withOptional } = await staff.importOrders()
    const { call } = await connect(await tokenOf(staff.approver))
    const { hits } = await call('search_catalog', { query: 'field:tenant_id kind:event' })
    expect(hits.map(({ name }) => name)).toContain(event.name)
    const contract = await call('read_contract', { kind: 'Event', name: event.name })
    expect(contract.schema.fields).toContainEqual(expect.objectContaining({ path: 'email', tags: ['pii'] }))
    expect(contract.consumers).toMatchObject([{ team: 'billing' }])

    const broken = await call('check_schema_change', {
      name: schema.name,
      text: avroText([...ORDER_FIELDS, { name: 'vat', type: 'int' }]),
    })
    expect(broken).toMatchObject({
      isBlocked: true,
      findings: [{ rule: 'evolution/compatible', field: 'vat', witness: {} }],
    })
    const change = { name: schema.name, text: withOptional('coupon').text }
    expect(await call('check_schema_change', change)).toMatchObject({
      isBlocked: false,
      needs: ['Approval from checkout'],
    })

    const { id } = await call('open_proposal', { title: 'Add a coupon', schemas: [change] })
    expect((await call('read_proposal', { id })).status).toBe('in-review')
    await expect(staff.approve(id, staff.approver)).rejects.toMatchObject({ status: 403 })
    await staff.publish(await staff.approve(id, staff.colleague))
    expect((await staff.author('GET /resources/:kind/:name', { kind: 'Schema', name: schema.name })).resource).toEqual(
      withOptional('coupon'),
    )
  })

  test('no tool approves, waives or publishes, and none goes past the token', async () => {
    const { channel, consumer, schema } = await staff.importOrders()
    const { client, call } = await connect(await tokenOf(staff.admin))
    const { tools } = await client.listTools()
    expect(tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name)).toEqual([
      'open_proposal',
    ])
    const waiver = {
      kind: 'Waiver',
      name: 'w',
      owner: 'checkout',
      rule: 'topic/contract',
      resource: `Channel/${channel.name}`,
      reason: 'None.',
      expires: '2099-01-01',
    }
    await expect(call('open_proposal', { title: 'Excuse it', yaml: JSON.stringify(waiver) })).rejects.toThrow(
      /for a person/,
    )
    const { id } = await call('open_proposal', {
      title: 'Try',
      schemas: [{ name: `dev.${way}`, format: 'avro', text: '"int"' }],
    })
    expect((await call('read_proposal', { id })).status).toBe('ready')

    await expect(call('inspect_topic', { channel: channel.name })).rejects.toThrow(/unknown/)
    await expect(call('inspect_consumer_lag', { service: consumer.name })).rejects.toThrow(/unknown/)
    await expect(call('read_contract', { kind: 'Event', name: 'none' })).rejects.toThrow(/There is no Event/)

    const viewer = await connect((await staff.admin('POST /tokens', { name: 'reader', serviceRole: 'viewer' })).token)
    await expect(
      viewer.call('open_proposal', { title: 'Try', schemas: [{ name: schema.name, text: '"int"' }] }),
    ).rejects.toThrow(/takes the role/)
    await expect(connect('evs_wrong')).rejects.toThrow(/valid token/)
  })
})
