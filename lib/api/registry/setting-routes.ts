import * as z from 'zod'
import { name } from '@/lib/model/kinds/common'
import { oneOf } from '@/lib/model/prose'
import { LEVELS, MODES } from '@/lib/model/schema-terms'
import { GLOBAL_SCOPE, splitSubject } from '@/lib/model/subjects'
import {
  clearConfig,
  type Config,
  effectiveConfig,
  ownConfig,
  setConfig,
  setMode,
} from '@/lib/server/registry/change-settings'
import { RegistryError } from '@/lib/server/registry/errors'
import { modeOf } from '@/lib/server/registry/modes'
import { nameInContext } from '@/lib/server/registry/subjects'
import type { RegistryRequest, Routes } from './request'

const anyCase = z.string().toUpperCase()
const level = anyCase.pipe(z.enum(LEVELS, `Write ${oneOf([...LEVELS])}.`)).nullish()
/** Ignoring one, such as a default rule that encrypts, would pass for having applied it. */
const unsupported = z.union([z.null(), z.literal(false)], 'evseal does not have this setting.')

const configBody = z
  .object({
    compatibility: level,
    // Clients have one type for the config that they read and the one that they write.
    compatibilityLevel: level,
    normalize: z.boolean().nullish(),
    alias: name.or(z.literal('')).nullish(),
  })
  .catchall(unsupported)

const modeBody = z.object({ mode: anyCase.pipe(z.enum(MODES)) })

function readConfig({ body, scope }: RegistryRequest): Config {
  const { data, error } = configBody.safeParse(body)
  const [issue] = error?.issues ?? []
  if (!data) throw new RegistryError('invalidConfig', `Invalid ${issue?.path.join('.') || 'config'}. ${issue?.message}`)
  const { normalize, alias } = data
  const compatibility = data.compatibility ?? data.compatibilityLevel
  return {
    ...(compatibility && { compatibility }),
    ...(typeof normalize === 'boolean' && { normalize }),
    ...(typeof alias === 'string' && { alias: alias ? nameInContext(alias, splitSubject(scope).context) : undefined }),
  }
}

function asAnswer({ compatibility, ...rest }: Config): object {
  return { ...rest, compatibilityLevel: compatibility }
}

function inherits(request: RegistryRequest): boolean {
  return request.params.subject === undefined || request.scope === GLOBAL_SCOPE || request.flag('defaultToGlobal')
}

function statedConfig(request: RegistryRequest, otherwise: 'noOwnConfig' | 'unknownSubject'): object {
  const { catalog, scope } = request
  if (inherits(request)) return asAnswer(effectiveConfig(catalog, scope))
  const own = ownConfig(catalog, scope)
  if (Object.values(own).some((value) => value !== undefined)) return asAnswer(own)
  throw new RegistryError(otherwise, `Subject '${scope}' does not have subject-level compatibility configured.`)
}

function statedMode(request: RegistryRequest, otherwise: 'noOwnMode' | 'unknownSubject'): object {
  const { catalog, scope } = request
  const mode = inherits(request) ? modeOf(catalog, scope) : catalog.get('RegistryConfig', scope)?.mode
  if (!mode) throw new RegistryError(otherwise, `Subject '${scope}' does not have subject-level mode configured.`)
  return { mode }
}

export const settingRoutes: Routes = {
  'GET /config/:subject?': (request) => statedConfig(request, 'noOwnConfig'),

  async 'PUT /config/:subject?'(request) {
    const config = readConfig(request)
    await setConfig(request.call, request.scope, config)
    return config
  },

  async 'DELETE /config/:subject?'(request) {
    const before = statedConfig(request, 'unknownSubject')
    await clearConfig(request.call, request.scope)
    return before
  },

  'GET /mode/:subject?': (request) => statedMode(request, 'noOwnMode'),

  async 'PUT /mode/:subject?'(request) {
    const { data } = modeBody.safeParse(request.body)
    if (!data) throw new RegistryError('invalidMode', `Invalid mode. Write ${oneOf([...MODES])}.`)
    await setMode(request.call, request.scope, data.mode, request.flag('force'))
    return data
  },

  async 'DELETE /mode/:subject?'(request) {
    const before = statedMode(request, 'unknownSubject')
    await setMode(request.call, request.scope, undefined)
    return before
  },
}
