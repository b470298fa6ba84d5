/** The ways in which a changed manifest reaches a cluster, as `--apply` names them. */
export const APPLY_METHODS = ['client-side', 'server-side', 'helm3', 'helm4'] as const;

export type ApplyMethod = (typeof APPLY_METHODS)[number];
