/** What the command says. Warnings, errors and progress go to stderr, so that stdout can be piped. */
import { printable, progressLine } from '../project/terminal.ts'
import { SpriteError } from '../runtime/error.ts'

function printProblem(kind: string, message: string): void {
  progressLine.clear()
  process.stderr.write(`${kind}: ${message.split('\n').map(printable).join('\n')}\n`)
}

export function warn(message: string): void {
  printProblem('warning', message)
}

export function fail(message: string): void {
  printProblem('error', message)
  process.exitCode = 1
}

/** Anything but a refusal is a bug, and keeps its stack. */
export function reportFailure(error: unknown): void {
  fail(error instanceof SpriteError ? error.message : String((error as Error).stack ?? error))
}
