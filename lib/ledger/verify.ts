import { digestOf } from '@/lib/model/digest'
import { type Checkpoint, hasValidSignature, trustedKeys } from './checkpoint'
import type { LedgerLists, Receipt } from './documents'
import { entryHash, type LedgerEntry, schemaTextDigest } from './entry'
import { append, EMPTY_TREE, type Hash, provesInclusion, rootOf, type Tree } from './merkle'

/** What the verifier kept for itself. Without it, whoever holds the database could sign a new history. */
export interface Anchors {
  keys?: readonly string[]
  earlier?: Checkpoint
}

/** Each is a sentence. None means that the proof holds. */
type Faults = Generator<string>

type Signed = Pick<Receipt, 'checkpoint' | 'keys'>

function* signatureFaults({ checkpoint, keys }: Signed, anchors: Anchors): Faults {
  if (!hasValidSignature(checkpoint)) yield 'The signature on the checkpoint is not valid.'
  const pinned = [...(anchors.keys ?? []), ...(anchors.earlier ? [anchors.earlier.publicKey] : [])]
  const roots = pinned.length > 0 ? pinned : keys.slice(0, 1).map(({ publicKey }) => publicKey)
  if (!trustedKeys(keys, roots).has(checkpoint.publicKey)) {
    yield `The checkpoint is signed by ${checkpoint.publicKey}, which is not a trusted key or endorsed by one.`
  }
}

/** Finds the first entry that is out of place or changed. */
class Chain {
  tree = EMPTY_TREE
  fault?: string
  private lastLeaf?: Hash
  private missing?: number

  add(entry: LedgerEntry): void {
    const position = this.tree.size
    if (entry.index === this.missing) this.fault = `Entry ${entry.index} is out of order.`
    else if (!this.fault && entry.index !== position) this.fault = `Entry ${(this.missing = position)} was removed.`
    else if (position > 0 && entry.previous !== this.lastLeaf) this.fault ??= `Entry ${position - 1} was changed.`
    this.lastLeaf = entryHash(entry)
    this.tree = append(this.tree, this.lastLeaf).tree
  }
}

function* rootFaults({ size, frontier }: Tree, checkpoint: Checkpoint, called: string): Faults {
  if (size < checkpoint.size) yield `The ${called} covers ${checkpoint.size} entries, but there are only ${size}.`
  else if (size > checkpoint.size) yield `No checkpoint covers the entries from ${checkpoint.size} on.`
  else if (rootOf(frontier) !== checkpoint.root)
    yield `The first ${size} entries are not those that the ${called} was signed for.`
}

interface Digests {
  published?: Hash
  served?: Hash
  publishedTerms?: Hash
  servedTerms?: Hash
}

/** Equal digests share one string. */
function shared(digest: Hash | undefined, known: Hash | undefined): Hash | undefined {
  return digest === known ? known : digest
}

/** Takes an export's lists a part at a time, in any order. It keeps no content: only a digest for each name and approval. */
export class LedgerCheck {
  private readonly chain = new Chain()
  private earlierTree = EMPTY_TREE
  private readonly approvals = new Set<string>()
  private readonly found: string[] = []
  private readonly digests = new Map<string, Digests>()

  constructor(private readonly anchors: Anchors) {}

  add({ entries = [], resources = [], schemaVersions = [] }: Partial<LedgerLists>): this {
    for (const entry of entries) this.addEntry(entry)
    for (const resource of resources) this.serve(`${resource.kind}/${resource.name}`, digestOf(resource))
    for (const held of schemaVersions)
      this.serve(
        `Version ${held.version} of Schema/${held.name}`,
        schemaTextDigest(held),
        held.terms && digestOf(held.terms),
      )
    return this
  }

  *faults(signed: Signed): Faults {
    const { anchors, chain } = this
    yield* signatureFaults(signed, anchors)
    if (chain.fault) yield chain.fault
    yield* rootFaults(chain.tree, signed.checkpoint, 'checkpoint')
    if (anchors.earlier) yield* rootFaults(this.earlierTree, anchors.earlier, 'earlier checkpoint')
    yield* this.found
    for (const [name, { published, served, publishedTerms, servedTerms }] of this.digests) {
      // An entry that holds no terms vouches for none.
      if (served && publishedTerms && publishedTerms !== servedTerms)
        yield `${name} does not have the id, references or dates that it was published with.`
      if (published === served) continue
      if (published === undefined) yield `${name} is in the catalog, but the ledger never published it.`
      else if (served === undefined) yield `${name} was published, but the catalog lacks it.`
      else yield `${name} is not the one that was published.`
    }
  }

  private addEntry(entry: LedgerEntry): void {
    const { action, actor, subject, digest, publication, schema, index } = entry
    this.chain.add(entry)
    if (this.chain.tree.size <= (this.anchors.earlier?.size ?? 0)) this.earlierTree = this.chain.tree
    if (action === 'resource.published') this.about(subject).published = digest ?? ''
    if (action === 'resource.removed') this.about(subject).published = undefined
    if (schema)
      Object.assign(this.about(`Version ${schema.version} of ${subject}`), {
        published: schema.digest,
        publishedTerms: schema.terms,
      })
    if (action === 'proposal.approved') this.approvals.add(`${actor} ${subject} ${digest}`)

    if (publication?.mode !== 'reviewed') return
    const { approvers, proposal } = publication
    const voted = (user: string): boolean => this.approvals.has(`${user} proposal/${proposal?.id} ${proposal?.digest}`)
    if (approvers.length === 0 || !approvers.every(voted))
      this.found.push(`Entry ${index} publishes ${subject} as reviewed, but the ledger lacks its approvals.`)
  }

  private serve(name: string, digest: Hash, terms?: Hash): void {
    const known = this.about(name)
    if (known.served) this.found.push(`${name} is listed twice.`)
    known.served = shared(digest, known.published)
    known.servedTerms = shared(terms, known.publishedTerms)
  }

  private about(name: string): Digests {
    let known = this.digests.get(name)
    if (!known) this.digests.set(name, (known = {}))
    return known
  }
}

/** A checkout or an editor may change a file's line endings, and add a byte order mark or a last line break. */
function isSameText(file: string, published: unknown): boolean {
  const asTyped = (text: string): string => text.replaceAll('\r\n', '\n').trim()
  return typeof published === 'string' && asTyped(file) === asTyped(published)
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
  if (schemaText !== undefined && !isSameText(schemaText, resource.text)) {
    yield `The schema file is not the text that was published as ${entry.subject}.`
  }
}
