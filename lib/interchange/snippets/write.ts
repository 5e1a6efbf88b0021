import { FORMAT_LABELS } from '@/lib/formats/format-labels'
import type { Catalog } from '@/lib/model/catalog'
import { allOf } from '@/lib/model/prose'
import { protocolOf } from '@/lib/model/topology'
import { fill } from '../cloud-event-example'
import { type Contract, contractOf, type SnippetRequest } from './contract'
import { javaSnippet } from './java'
import { pythonSnippet } from './python'
import { kcatSnippet, mosquittoSnippet } from './shell'
import type { Snippet } from './snippet'
import { typeScriptSnippet } from './typescript'

/** What a program cannot do for its user. */
function* notesOn(contract: Contract, protocol: string): Generator<string> {
  const { side, channel, broker, authentication, consumption, encoding, key } = contract
  if (!authentication)
    yield `The broker authenticates with ${broker?.authentication}, which the snippets do not set up.`
  if (side === 'produce' && encoding.format !== 'json' && (protocol === 'kafka' || encoding.format !== 'json-schema')) {
    yield protocol === 'kafka'
      ? `kcat has no ${FORMAT_LABELS[encoding.format]} serializer, so it cannot produce this event.`
      : `The Mosquitto clients cannot encode ${FORMAT_LABELS[encoding.format]}, so there is no snippet to produce this event.`
  }
  if (side === 'produce' && key !== undefined && protocol === 'kafka') {
    yield "Outside TypeScript, the key and the subject are those of the example. Fill them from each event's own payload."
  }
  if (consumption?.group && protocol === 'kafka') {
    yield `The programs join the group ${consumption.group}, and take partitions from its running members.`
  }
  if (channel.encryptedFields?.length) {
    yield `The contract has ${allOf(channel.encryptedFields)} encrypted. ${protocol === 'kafka' ? 'Only the TypeScript program encrypts and decrypts' : 'The snippets neither encrypt nor decrypt'}.`
  }
}

export function writeSnippets(catalog: Catalog, request: SnippetRequest): { snippets: Snippet[]; notes: string[] } {
  const contract = contractOf(catalog, request)
  const protocol = protocolOf(catalog, request.channel)
  if (protocol !== 'kafka' && protocol !== 'mqtt') {
    const name = contract.broker?.protocolName ?? protocol?.toUpperCase()
    const reason = name ? `This channel uses ${name}` : 'This channel names no broker or protocol'
    return {
      snippets: [],
      notes: [`${reason}, and there are snippets only for Kafka and MQTT. The AsyncAPI tab has the contract.`],
    }
  }
  const onTopic = { ...contract, address: fill(contract.address, contract.data) }
  const snippets =
    protocol === 'mqtt'
      ? [mosquittoSnippet(contract)]
      : [typeScriptSnippet, javaSnippet, pythonSnippet, kcatSnippet].map((write) => write(onTopic))
  return { snippets: snippets.filter((snippet) => snippet !== undefined), notes: [...notesOn(contract, protocol)] }
}
