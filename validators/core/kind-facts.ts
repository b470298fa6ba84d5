export interface TypeMeta {
  apiVersion: string;
  kind: string;
}

/** What a validator knows about its kind. Releases are minor versions. */
export interface KindFacts extends TypeMeta {
  /** The first release that can serve it, if that is later than the first that we know. */
  since?: number;
  /** The first release that cannot serve it under any flag. */
  before?: number;
  introduced?: number;
  deprecated?: number;
  /** The first release that does not serve it by default. It may be a plan. */
  removed?: number;
  /** What upstream names as its replacement, which may be gone in turn. */
  replacement?: TypeMeta;
  /** The apiVersion to move to today. */
  successor?: string;
  /** A server offers it only when a flag turns it on. */
  optIn?: true;
  /** Its rules are not written. */
  unchecked?: true;
  /** What its author tells the users of a deprecated custom kind. */
  warning?: string;
}
