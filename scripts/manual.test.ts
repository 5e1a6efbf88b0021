import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { COMMANDS } from '@/lib/cli/commands'

const read = (path) => readFileSync(path, 'utf8')
const pages = readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))
const anchorsOf = (path) =>
  Array.from(read(path).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )

test.each(['README.md', 'CHANGELOG.md', ...pages])('the links of %s lead somewhere', (page) => {
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor))
  })
  expect(broken.map(([link]) => link)).toEqual([])
})

test('the README leads to every page', () => {
  expect(pages.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([])
})

test.each(COMMANDS)('the reference has $name, with its options and no other', ({ name, options = {} }) => {
  const [, commands, table] = /^([^]*)## Options([^]*?)\n## /.exec(read('docs/command-line.md'))
  expect(commands).toMatch(new RegExp(`^\\| .*\`${name}[ \`]`, 'm'))
  const rows = table.split(/^(?=\| `)/m).find((group) => group.startsWith(`| \`${name}\``)) ?? ''
  const listed = rows.split('\n').flatMap((row) => row.split('|')[2]?.match(/--[^`]+/g) ?? [])
  expect(listed.sort()).toEqual(Object.keys(options).sort())
})
