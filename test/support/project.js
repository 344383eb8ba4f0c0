import { runPipeline } from '../../src/core/pipeline.ts'
import { contextOf } from '../../src/project/project.ts'

export { contextOf, createProject } from '../../src/project/project.ts'

/** `reads` is filled in even if the conversion fails. */
export const convertInProject = (project, specifier, warn, reads) =>
  runPipeline(specifier, contextOf(project, warn, reads))
