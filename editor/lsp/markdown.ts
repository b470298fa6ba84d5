/** Markdown in which the text of a CRD stays text: it makes no link, image, heading or HTML. */

/** Code between single backticks, which Markdown shows as it is, or a link into Kubernetes' own documentation. */
const KEPT = /(?<=(?:^|\s)\(?)(`[^`\n]+`(?!`)|https:\/\/(?:kubernetes\.io|(?:git|examples)\.k8s\.io)\/[\w./#-]*[\w/])/;
/** The signs of Markdown, and what makes a link of a bare address. */
const ACTIVE = /[\\`*_[\]<>#|~&$@]|:(?=\/\/)|(?<=www)\.|^[-=](?=[-= ]*$)/gim;

export function text(prose: string): string {
  return prose
    .replace(/\r\n?/g, '\n')
    .replace(/^[ \t]+|(?!\n|\t)[\p{Cc}\p{Bidi_C}]/gmu, '')
    .split(KEPT)
    .map((part, i) => (i % 2 === 0 ? part.replace(ACTIVE, '\\$&') : part.startsWith('`') ? part : `<${part}>`))
    .join('');
}

export const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n');
