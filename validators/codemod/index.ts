/** Migrates manifests as text: one by itself, or those of a repository together with their kustomizations. */
export type { Mirror, Tools } from './builds.js';
export { type MigratedFile, migrateRepository, type Repository, type SourceFile } from './repository.js';
export type { Hold } from './revision.js';
export { type Attempt, type MigratedText, migrateText, type Span } from './text.js';
