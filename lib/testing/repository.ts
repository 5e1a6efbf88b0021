import { execFileSync } from 'node:child_process'
import type { Resource } from '@/lib/model/resource'
import { cleanEnvironment, scratchFolder, writeFiles } from './command'
import { asFiles } from './orders'

/** A git repository whose branch main holds some resources under events/. */
export function repositoryWith(resources: Resource[]) {
  const folder = scratchFolder()
  const env = {
    ...cleanEnvironment,
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_AUTHOR_NAME: 'Test',
    GIT_COMMITTER_NAME: 'Test',
    EMAIL: 'test@example.com',
  }
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: folder, env: env as NodeJS.ProcessEnv, encoding: 'utf8' }).trim()
  const write = (...changed: Resource[]) =>
    writeFiles(folder, Object.fromEntries(asFiles(changed).map(({ path, text }) => [`events/${path}`, text])))
  const commit = (author = 'test@example.com') => {
    git('add', 'events')
    git('commit', '-qm', 'Change the events', `--author=Someone <${author}>`)
    return git('rev-parse', 'HEAD')
  }

  git('init', '-q', '--initial-branch=main')
  write(...resources)
  return { folder, git, write, commit, base: commit() }
}
