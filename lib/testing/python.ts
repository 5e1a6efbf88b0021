import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'

/** A Python with confluent-kafka and its serializers. `.ci/run` installs one at the default place. */
export const python = process.env.TEST_PYTHON ?? join(homedir(), '.cache/evseal/python/bin/python')

export const hasPython = existsSync(python)
