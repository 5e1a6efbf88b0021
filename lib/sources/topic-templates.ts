// Folds the topics that were heard into templates. A wrong fold hides a data product, so in doubt names stay apart.

import { appendTo } from '@/lib/model/list-map'

/** So many words with the same topics below them are instances of one thing, such as towns. */
const FEWEST_ALIKE = 3

interface Level {
  topics: string[]
  below: Map<string, Level>
}

/** `4711`, `bus-12` and a UUID are. `pm10`, `no2` and `v2` are names. */
const isIdentifier = (word: string): boolean => /\d/.test(word) && !/^[a-z]{1,3}\d{1,2}([._]\d)?$/i.test(word)

function merged(levels: Level[]): Level {
  const byWord = new Map<string, Level[]>()
  for (const [word, level] of levels.flatMap(({ below }) => [...below])) appendTo(byWord, word, level)
  const below = Array.from(byWord, ([word, alike]) => [word, merged(alike)] as const)
  return { topics: levels.flatMap(({ topics }) => topics), below: new Map(below) }
}

/** Each template below a level, in which `+` stands for a variable, with its topics. */
function templatesBelow({ topics, below }: Level): [words: string[], topics: string[]][] {
  const instances = [...below].filter(([word]) => isIdentifier(word)).map(([, level]) => level)
  const byShape = new Map<string, [string, Level, ReturnType<typeof templatesBelow>][]>()
  for (const [word, level] of below) {
    if (isIdentifier(word)) continue
    const templates = templatesBelow(level)
    const shape =
      level.below.size === 0
        ? `leaf ${word}`
        : templates
            .map(([words]) => words.join('/'))
            .sort()
            .join('\n')
    appendTo(byShape, shape, [word, level, templates])
  }
  const found: ReturnType<typeof templatesBelow> = topics.length > 0 ? [[[], topics]] : []
  const addUnder = (word: string, templates: typeof found): void => {
    for (const [words, heard] of templates) found.push([[word, ...words], heard])
  }
  for (const alike of byShape.values()) {
    // Words that hold nothing but identifiers are kinds, such as bus, tram and train.
    const isInstances = alike.length >= FEWEST_ALIKE && alike[0]?.[2].every(([[next]]) => next !== '+')
    for (const [word, level, templates] of alike) {
      if (isInstances) instances.push(level)
      else addUnder(word, templates)
    }
  }
  if (instances.length > 0) addUnder('+', templatesBelow(merged(instances)))
  return found
}

function named(words: string[]): string {
  const taken = new Set<string>()
  return words
    .map((word, at) => {
      if (word !== '+') return word
      const stem = /^[a-z]\w*$/i.test(words[at - 1] ?? '') ? `${words[at - 1]?.replace(/(?<!s|u)s$/, '')}_id` : 'id'
      const name = taken.has(stem) ? `${stem}_${at}` : stem
      taken.add(name)
      return `{${name}}`
    })
    .join('/')
}

/** Each template with the topics that it stands for. */
export function foldTopics(topics: Iterable<string>): Map<string, string[]> {
  const top: Level = { topics: [], below: new Map() }
  for (const topic of topics) {
    let level = top
    for (const word of topic.split('/')) {
      const next = level.below.get(word) ?? { topics: [], below: new Map() }
      level.below.set(word, next)
      level = next
    }
    level.topics.push(topic)
  }
  const templates = templatesBelow(top).map(([words, heard]) => [named(words), heard] as const)
  return new Map(templates.sort(([first], [second]) => (first < second ? -1 : 1)))
}
