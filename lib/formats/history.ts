import { judgeEvolution, type Evolution, type EvolutionOptions } from './evolution'
import type { NamedVersion } from './evolution-report'
import type { SchemaSource } from './format'
import { parsedSchemaOf } from './formats'
import type { ParsedSchema } from './parsed-schema'

export type { Evolution, Rollout, Verdict, VersionVerdict } from './evolution'

export interface PastVersion {
  version: number
  source: SchemaSource
}

export interface HistoryRequest extends EvolutionOptions {
  source: SchemaSource
  /** Oldest first. */
  history: readonly PastVersion[]
}

function named(version: number, parsed: ParsedSchema): NamedVersion {
  return { version, name: `version ${version}`, parsed }
}

/** Judges `source` as the next version of a schema. Its own `schema/valid` findings come first. */
export function compareWithHistory(request: HistoryRequest, parsed = parsedSchemaOf(request.source)): Evolution {
  const { history } = request
  const earlier = history.map(({ version, source }) => named(version, parsedSchemaOf(source)))
  return judgeEvolution(named((history.at(-1)?.version ?? 0) + 1, parsed), earlier, request)
}
