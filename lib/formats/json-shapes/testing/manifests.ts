import { corpusFiles } from '@/lib/testing/corpora'

/** The schemas of one format in the public xRegistry manifests. */
export function manifestSchemas(format) {
  return corpusFiles('xreg', '.json').flatMap(({ path, text }) =>
    Object.values(JSON.parse(text).schemagroups ?? {})
      .flatMap((group) => Object.entries(group.schemas ?? {}))
      .flatMap(([id, { versions }]) =>
        Object.values(versions).map((version) => ({ ...version, name: `${path} ${id}` })),
      )
      .filter((version) => version.format.startsWith(format)),
  )
}
