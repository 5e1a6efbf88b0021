import './without-eval'
import type { History } from '../documents'
import { type TaskMessage, TASKS } from './tasks'

// The same objects serve every check, so each earlier version is parsed once.
let history: History | undefined

self.onmessage = ({ data: message }: MessageEvent<TaskMessage>) => {
  history = message.history ?? history
  try {
    self.postMessage({ answer: TASKS[message.name](message.input as never, history) })
  } catch (error) {
    self.postMessage({ failure: String(error) })
  }
}
