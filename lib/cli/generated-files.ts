// What `generate` and `docs` write, and the lock file beside a manifest that says what it was.

import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path'
import * as z from 'zod'
import { writeEventsMarkdown } from '@/lib/interchange/generate/events-markdown'
import { writeProducers } from '@/lib/interchange/generate/producers'
import { readFiles } from '@/lib/interchange/read-files'
import { parseJson } from '@/lib/formats/json-text'
import { Catalog } from '@/lib/model/catalog'
import { type Finding, isBlocking } from '@/lib/model/finding'
import type { Source } from '@/lib/model/kinds/source'
import { allOf, counted } from '@/lib/model/prose'
import { generatedFresh, generatedUntouched } from '@/lib/rules/generated/lock-file'
import { lockPathOf } from './lock-path'
import { print } from './output'
import { printFindings } from './print-findings'
import { displayPath, readPaths } from './read-paths'
import { UsageError } from './usage-error'

const run = z.strictObject({
  generator: z.string(),
  version: z.string().optional(),
  out: z.string(),
  manifest: z.string(),
  files: z.record(
    z.string().refine((path) => !isAbsolute(path) && !path.split(/[\\/]/).includes('..')),
    z.string(),
  ),
})
type Run = z.infer<typeof run>
const lock = z.strictObject({ runs: z.array(run) })

export type Output = Map<string, string | Buffer>

const OWN_GENERATORS = {
  'evseal generate': (catalog: Catalog, source: Source): Output =>
    new Map([[`${source.name}.ts`, writeProducers(catalog, source)]]),
  'evseal docs': (catalog: Catalog, source: Source): Output =>
    new Map([['EVENTS.md', writeEventsMarkdown(catalog, source)]]),
}
type OwnGenerator = keyof typeof OWN_GENERATORS
const isOwn = (generator: string): generator is OwnGenerator => Object.hasOwn(OWN_GENERATORS, generator)

interface WriteOptions {
  out: string
  force?: boolean
  json?: boolean
}

/** The same on a checkout where git has changed the line ends. */
function digestOfFile(content: string | Buffer): string {
  const bytes = Buffer.from(content)
    .toString('latin1')
    .replace(/^\xEF\xBB\xBF/, '')
    .replaceAll('\r\n', '\n')
  return `sha256:${createHash('sha256').update(bytes, 'latin1').digest('hex')}`
}

const digestsOf = (output: Output): Run['files'] =>
  Object.fromEntries(Array.from(output, ([path, content]) => [path, digestOfFile(content)]))
const digestAt = (path: string): string | undefined => (existsSync(path) ? digestOfFile(readFileSync(path)) : undefined)

export class GeneratedFiles {
  private readonly runs: Run[] = []
  private readonly lockPath: string

  constructor(private readonly manifest: string) {
    this.lockPath = lockPathOf(manifest)
    if (!existsSync(this.lockPath)) return
    const { data } = lock.safeParse(parseJson(readFileSync(this.lockPath, 'utf8')).value)
    if (!data) throw new UsageError(`${this.lockPath} is not a lock file. Restore it, or delete it and generate again.`)
    this.runs = data.runs
  }

  read(): [Catalog, Source] {
    const { resources, findings, manifests } = readFiles(readPaths([this.manifest]))
    if (findings.some(isBlocking)) throw new UsageError(printFindings(findings.filter(isBlocking)).trimEnd())
    const catalog = Catalog.empty.apply(resources)
    const [source] = catalog.all('Source')
    if (!source || manifests.manifests !== 1) throw new UsageError(`${this.manifest} is not one xRegistry manifest.`)
    return [catalog, source]
  }

  writeOwn(generator: OwnGenerator, options: WriteOptions): void {
    this.write(OWN_GENERATORS[generator](...this.read()), { generator }, options)
  }

  pinnedVersion(generator: string): string | undefined {
    return this.runs.find((earlier) => earlier.generator === generator)?.version
  }

  /** It replaces only what it wrote itself, as it wrote it, unless it is forced to. */
  write(output: Output, made: Pick<Run, 'generator' | 'version'>, options: WriteOptions): void {
    const out = relative(dirname(this.manifest), options.out).split(sep).join('/') || '.'
    const isEarlier = (other: Run): boolean => other.out === out && other.generator === made.generator
    const [before, files] = [this.runs.find(isEarlier)?.files ?? {}, digestsOf(output)]
    const paths = Object.keys({ ...before, ...files })
    const precious = paths.filter(
      (path) => ![undefined, before[path], files[path]].includes(digestAt(resolve(options.out, path))),
    )
    if (precious.length > 0 && !options.force)
      throw new UsageError(
        `This would lose what is in ${allOf(precious.map((path) => displayPath(resolve(options.out, path))))}. Move that, or add --force.`,
      )

    try {
      for (const path of paths) {
        const [target, content] = [resolve(options.out, path), output.get(path)]
        mkdirSync(dirname(target), { recursive: true })
        if (content === undefined) rmSync(target, { force: true })
        else writeFileSync(target, content)
      }
      const latest = { ...made, out, manifest: digestAt(this.manifest), files }
      const runs = this.runs.some(isEarlier)
        ? this.runs.map((other) => (isEarlier(other) ? latest : other))
        : [...this.runs, latest]
      writeFileSync(this.lockPath, `${JSON.stringify({ runs }, null, 2)}\n`)
    } catch (error) {
      throw new UsageError((error as Error).message)
    }
    const written = Array.from(output.keys(), (path) => displayPath(resolve(options.out, path)))
    print(options.json, { files: written, lock: displayPath(this.lockPath) }, () => [
      `Wrote ${written.length > 3 ? counted(written.length, 'file') : allOf(written)}, and ${displayPath(this.lockPath)}.`,
    ])
  }

  /** No program that a lock file names is run: another generator's output is stale once the manifest has changed. */
  *findings(): Generator<Finding> {
    let contents: [Catalog, Source] | undefined
    for (const { generator, version, out, manifest, files } of this.runs) {
      const folder = resolve(dirname(this.manifest), out)
      const fix = `Run ${isOwn(generator) ? generator : `evseal generate with ${generator} ${version}`} again.`
      const own = isOwn(generator) && OWN_GENERATORS[generator](...(contents ??= this.read()))
      if (own ? JSON.stringify(digestsOf(own)) !== JSON.stringify(files) : manifest !== digestAt(this.manifest)) {
        const message = `What ${generator} wrote to ${displayPath(folder) || '.'} no longer matches this manifest.`
        yield { rule: generatedFresh.id, severity: 'error', message, fix, file: this.manifest, line: 1, column: 1 }
      }
      for (const [path, digest] of Object.entries(files)) {
        const [file, now] = [displayPath(resolve(folder, path)), digestAt(resolve(folder, path))]
        if (now === digest) continue
        const message = `This file was generated from ${this.manifest}, and has been ${now ? 'edited' : 'removed'} since.`
        yield {
          rule: generatedUntouched.id,
          severity: 'error',
          message,
          fix: `Make the change in the manifest. ${fix}`,
          file,
          line: 1,
          column: 1,
        }
      }
    }
  }
}
