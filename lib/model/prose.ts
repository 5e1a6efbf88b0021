const AND = new Intl.ListFormat('en-GB', { type: 'conjunction' })
const OR = new Intl.ListFormat('en-GB', { type: 'disjunction' })

export function allOf(items: Iterable<string>): string {
  return AND.format(items)
}

export function oneOf(items: Iterable<string>): string {
  return OR.format(items)
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en-GB')} ${count === 1 ? noun : plural}`
}
