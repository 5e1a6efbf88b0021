/** Intl.ListFormat does this too, but loading its data slows the start of every command. */
function listed(items: Iterable<string>, word: string): string {
  const all = [...items]
  return all.length > 1 ? `${all.slice(0, -1).join(', ')} ${word} ${all.at(-1)}` : all.join('')
}

export function allOf(items: Iterable<string>): string {
  return listed(items, 'and')
}

export function oneOf(items: Iterable<string>): string {
  return listed(items, 'or')
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count < 1000 ? count : count.toLocaleString('en-GB')} ${count === 1 ? noun : plural}`
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1)
}
