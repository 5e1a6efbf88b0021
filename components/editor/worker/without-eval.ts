import { config } from 'zod'

// Zod tries eval as each shape is defined, which the content security policy reports. So this runs before any is.
config({ jitless: true })
