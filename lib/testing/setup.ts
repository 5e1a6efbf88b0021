import { afterAll } from 'vitest'
import { removeScratchFolders } from './command'

afterAll(removeScratchFolders)
