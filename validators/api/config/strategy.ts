import type { ConfigMap, Secret } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';
import { base64Of } from '../../go/canonical.js';
import type { Strategies } from '../../model/strategy.js';
import { unchanged } from '../meta/updates.js';

function immutableDataStays(object: ConfigMap, old: ConfigMap, at: Report): void {
  if (!old.immutable) return;
  for (const name of ['immutable', 'data', 'binaryData'] as const) {
    unchanged(name, object[name] ?? {}, old[name] ?? {}, at, 'once `immutable` is set');
  }
}

export const CONFIG: Strategies = {
  'core/v1.{ConfigMap,Secret}': { validateUpdate: [immutableDataStays] },
  'core/v1.Secret': {
    setDefaults(secret: Secret) {
      if (!secret.stringData) return;
      const encoded = Object.entries(secret.stringData).map(
        ([key, text]) => [key, base64Of(new TextEncoder().encode(text))] as const,
      );
      secret.data = { ...secret.data, ...Object.fromEntries(encoded) };
      delete secret.stringData;
    },
  },
};
