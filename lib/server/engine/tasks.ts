import { checkFiles, type FilesToCheck } from '@/lib/interchange/check-files'
import type { Catalog } from '@/lib/model/catalog'
import type { Edit } from '@/lib/model/edit'
import type { ResourceKey } from '@/lib/model/keys'
import { assess } from '@/lib/review/assess'
import { draftPlan } from '@/lib/review/draft-plans'
import type { ChangeRequest } from '@/lib/rules/scope/change-scope'
import { planImport } from '../catalog/plan-import'
import { planRevisions } from '../catalog/plan-revisions'
import { renderAsyncApi } from '../catalog/render-asyncapi'
import { resourcesWithFindings, summariseHealth } from '../catalog/summarise-health'
import { exportTasks } from '../catalog/write-export'
import { connectionTasks } from '../connections/connection-tasks'
import { parseBody } from '../parse-body'
import { registryTasks } from '../registry/tasks'
import { liveTasks } from '../live/live-tasks'
import { sourceTasks } from '../sources/source-tasks'
import type { Progress } from '../use-case'
import type { HealthIndex } from './health-index'

export interface TaskContext {
  catalog: Catalog
  health: HealthIndex
  report(progress: Progress): void
}

export const tasks = {
  assess: (request: Omit<ChangeRequest, 'catalog'>, { catalog }: TaskContext) => assess({ ...request, catalog }),
  draftPlan: (request: Omit<ChangeRequest, 'catalog'> & { key: ResourceKey }, { catalog }: TaskContext) =>
    draftPlan({ ...request, catalog }, request.key),
  checkFiles: (request: FilesToCheck, { catalog }: TaskContext) => checkFiles(request, catalog, new Date()),
  planRevisions: (edits: readonly Edit[], { catalog }: TaskContext) => planRevisions(catalog, edits),
  parseBody,
  planImport,
  renderAsyncApi,
  resourcesWithFindings,
  summariseHealth,
  ...exportTasks,
  ...connectionTasks,
  ...registryTasks,
  ...sourceTasks,
  ...liveTasks,
}

export type Tasks = typeof tasks
export type TaskName = keyof Tasks
