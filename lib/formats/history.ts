import { judgeEvolution, type Evolution, type EvolutionOptions } from './evolution'
import type { NamedVersion } from './evolution-report'
import type { SchemaSource } from './format'
import { parsedSchemaOf } from './formats'

export type { Evolution, Rollout, Verdict, VersionVerdict } from './evolution'

export interface SchemaVersion {
  version: number
  source: SchemaSource
}

export interface HistoryRequest extends EvolutionOptions {
  source: SchemaSource
  /** Oldest first. */
  history: readonly SchemaVersion[]
}

function named({ version, source }: SchemaVersion): NamedVersion {
  return { version, name: `version ${version}`, parsed: parsedSchemaOf(source) }
}

/** Judges `source` as the next version of a schema. Its own `schema/valid` findings come first. */
export function compareWithHistory({ source, history, ...options }: HistoryRequest): Evolution {
  const version = (history.at(-1)?.version ?? 0) + 1
  return judgeEvolution(named({ version, source }), history.map(named), options)
}
