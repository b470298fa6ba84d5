/** Documents and a file reader in, located verdicts out. The command and the language server are shells around this. */
export { CONFIG_FILE, CONFIG_KEYS, type Config, readConfig } from './config.js';
export { type FiledManifest, manifestsIn, seemsManifest, textInput, textOf } from './documents.js';
export { chartTemplatesOf } from './helm.js';
export { MENDABLE_BY_OVERLAY } from './hints.js';
export type { Host, Input } from './host.js';
export { STOPPERS } from './ignores.js';
export { isIgnoredKind } from './judge.js';
export { type Kustomization, Kustomizations } from './kustomize/kustomizations.js';
export { judgePatch } from './kustomize/patches.js';
export type { Reference, Role } from './kustomize/references.js';
export type { BuildRequest, BuildResult, Kustomize } from './kustomize/render.js';
export { MEANINGS } from './meanings.js';
export { type Ignored, inputsAt, MANIFEST_FILE, STANDARD_INPUT } from './paths.js';
export { Project } from './project.js';
export { type Rendition, renderedProject } from './rendered.js';
export { choice, leftOutBy, type OpenApi, type Settings, settingsOf } from './settings.js';
export { isSopsFile, withUnknowns } from './unknowns.js';
export { type Identity, identify, type PlacedIssue, type Verdict } from './verdict.js';
