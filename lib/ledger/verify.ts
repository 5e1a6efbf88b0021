import { digestOf } from '@/lib/model/digest'
import { type Checkpoint, hasValidSignature, trustedKeys } from './checkpoint'
import type { LedgerExport, Receipt } from './documents'
import { entryHash, type LedgerEntry, schemaTextDigest } from './entry'
import { append, EMPTY_TREE, provesInclusion, rootOf } from './merkle'

/** What the verifier kept for itself. Without it, whoever holds the database could sign a new history. */
export interface Anchors {
  keys?: readonly string[]
  earlier?: Checkpoint
}

/** Each is a sentence. None means that the proof holds. */
type Faults = Generator<string>

function* signatureFaults({ checkpoint, keys }: Receipt | LedgerExport, anchors: Anchors): Faults {
  if (!hasValidSignature(checkpoint)) yield 'The signature on the checkpoint is not valid.'
  const pinned = [...(anchors.keys ?? []), ...(anchors.earlier ? [anchors.earlier.publicKey] : [])]
  const roots = pinned.length > 0 ? pinned : keys.slice(0, 1).map(({ publicKey }) => publicKey)
  if (!trustedKeys(keys, roots).has(checkpoint.publicKey)) {
    yield `The checkpoint is signed by ${checkpoint.publicKey}, which is not a trusted key or endorsed by one.`
  }
}

function* orderFaults(entries: readonly LedgerEntry[], leaves: readonly string[]): Faults {
  const present = new Set(entries.map(({ index }) => index))
  for (const [position, entry] of entries.entries()) {
    if (entry.index !== position) {
      return yield present.has(position) ? `Entry ${position} is out of order.` : `Entry ${position} was removed.`
    }
    if (position > 0 && entry.previous !== leaves[position - 1]) return yield `Entry ${position - 1} was changed.`
  }
}

function* rootFaults(leaves: readonly string[], checkpoint: Checkpoint, called: string): Faults {
  if (leaves.length < checkpoint.size) {
    return yield `The ${called} covers ${checkpoint.size} entries, but there are only ${leaves.length}.`
  }
  const tree = leaves.slice(0, checkpoint.size).reduce((grown, leaf) => append(grown, leaf).tree, EMPTY_TREE)
  if (rootOf(tree.frontier) !== checkpoint.root) {
    yield `The first ${checkpoint.size} entries are not those that the ${called} was signed for.`
  }
}

function* approvalFaults(entries: readonly LedgerEntry[]): Faults {
  const approvals = new Set<string>()
  for (const { action, actor, subject, digest, publication, index } of entries) {
    if (action === 'proposal.approved') approvals.add(`${actor} ${subject} ${digest}`)
    if (publication?.mode !== 'reviewed') continue
    const { approvers, proposal } = publication
    const voted = (user: string): boolean => approvals.has(`${user} proposal/${proposal?.id} ${proposal?.digest}`)
    if (approvers.length === 0 || !approvers.every(voted)) {
      yield `Entry ${index} publishes ${subject} as reviewed, but the ledger lacks its approvals.`
    }
  }
}

function* differences(recorded: Map<string, string | undefined>, served: Map<string, string>): Faults {
  for (const [name, digest] of served) {
    if (!recorded.has(name)) yield `${name} is in the catalog, but the ledger never published it.`
    else if (recorded.get(name) !== digest) yield `${name} is not the one that was published.`
  }
  for (const name of recorded.keys()) if (!served.has(name)) yield `${name} was published, but the catalog lacks it.`
}

function* contentFaults({ entries, resources, schemaVersions }: LedgerExport): Faults {
  const recorded = new Map<string, string | undefined>()
  for (const { action, subject, digest, schema } of entries) {
    if (action === 'resource.published') recorded.set(subject, digest)
    if (action === 'resource.removed') recorded.delete(subject)
    if (schema) recorded.set(`Version ${schema.version} of ${subject}`, schema.digest)
  }
  const served = new Map<string, string>()
  for (const resource of resources) served.set(`${resource.kind}/${resource.name}`, digestOf(resource))
  for (const held of schemaVersions)
    served.set(`Version ${held.version} of Schema/${held.name}`, schemaTextDigest(held))
  yield* differences(recorded, served)
}

export function* verifyLedger(ledger: LedgerExport, anchors: Anchors = {}): Faults {
  const { entries, checkpoint } = ledger
  const leaves = entries.map(entryHash)
  yield* signatureFaults(ledger, anchors)
  yield* orderFaults(entries, leaves)
  yield* rootFaults(leaves, checkpoint, 'checkpoint')
  if (entries.length > checkpoint.size) yield `No checkpoint covers the entries from ${checkpoint.size} on.`
  if (anchors.earlier) yield* rootFaults(leaves, anchors.earlier, 'earlier checkpoint')
  yield* approvalFaults(entries)
  yield* contentFaults(ledger)
}

export function* verifyReceipt(receipt: Receipt, anchors: Anchors = {}, schemaText?: string): Faults {
  const { entry, proof, checkpoint, resource } = receipt
  yield* signatureFaults(receipt, anchors)
  if (!provesInclusion(entryHash(entry), entry.index, proof, checkpoint.size, checkpoint.root)) {
    yield `Entry ${entry.index} is not in the ledger that the checkpoint was signed for.`
  }
  if (entry.action !== 'resource.published' || digestOf(resource) !== entry.digest) {
    yield `The receipt's ${entry.subject} is not the one that was published.`
  }
  if (schemaText !== undefined && schemaText !== resource.text) {
    yield `The schema file is not the text that was published as ${entry.subject}.`
  }
}
