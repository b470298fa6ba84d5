import type { CelParser } from '../run/report.js';

export interface Cel {
  parse: CelParser;
}

export const cel: Cel = { parse: () => undefined };
