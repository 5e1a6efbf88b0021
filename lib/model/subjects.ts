// A registry's subject is the Schema of that name. Outside the default context, the name is written `:.context:subject`.

export const DEFAULT_CONTEXT = '.'

export interface Subject {
  context: string
  /** Empty where the name stands for the whole context. */
  subject: string
}

export function splitSubject(name: string): Subject {
  if (!name.startsWith(':.')) return { context: DEFAULT_CONTEXT, subject: name }
  const end = name.indexOf(':', 1)
  return end < 0
    ? { context: name.slice(1), subject: '' }
    : { context: name.slice(1, end), subject: name.slice(end + 1) }
}

export function qualifySubject({ context, subject }: Subject): string {
  return context === DEFAULT_CONTEXT ? subject : contextScope(context) + subject
}

/** The name of the RegistryConfig for every subject of a context. */
export function contextScope(context: string): string {
  return `:${context}:`
}

/** The default context's settings are those of the whole registry. */
export const GLOBAL_SCOPE = contextScope(DEFAULT_CONTEXT)

export function isScope(name: string): boolean {
  return splitSubject(name).subject === ''
}

/** In words, what the RegistryConfig of that name applies to. */
export function describeScope(name: string): string {
  if (!isScope(name)) return name
  return name === GLOBAL_SCOPE ? 'all subjects' : `all subjects in the context ${splitSubject(name).context}`
}
