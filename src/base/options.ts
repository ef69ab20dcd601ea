/** An option that is silently ignored would make a test check something else than it says. */
export function refuseUnknownOptions(where: string, options: object, known: string[]): void {
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined && !known.includes(name)) {
      throw new Error(`${where} has no option "${name}". Its options are: ${known.join(', ')}.`);
    }
  }
}
