/** Whether a page may hold a `curl` example. This is only a prefilter. */
export function mayHaveRecipes(text: string): boolean {
  return text.includes("curl ") || text.includes("curl.exe ");
}
