/** Caches a function of a syntax node, since a script is followed once for each subcommand. */
export function remember<Node extends object, Result>(compute: (node: Node) => Result) {
  const results = new WeakMap<Node, Result>();
  return (node: Node): Result => {
    const result = results.get(node) ?? compute(node);
    results.set(node, result);
    return result;
  };
}
