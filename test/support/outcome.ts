/** A result as `ok`, as `code field` for each issue, or as `warns code field` for each warning of a valid object. */
export function outcome(result) {
  const found = result.ok ? result.warnings : result.issues;
  return found.map(({ code, field }) => `${result.ok ? 'warns ' : ''}${code} ${field}`.trim()).join(', ') || 'ok';
}
