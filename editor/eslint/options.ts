/** What both rules take. Each option goes before the same setting in `kubeshape.config.yaml`. */
export interface RuleOptions {
  /** The release to judge by, such as `"1.34"`. */
  kubernetes?: string;
  featureGates?: Record<string, boolean>;
  /** CustomResourceDefinitions, or the paths of their files and folders from ESLint's working directory. */
  crds?: (string | object)[];
}
