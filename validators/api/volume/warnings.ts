/** What a volume may have, though it does not do what it seems to. */

import type { PersistentVolumeSpec, ProjectedVolumeSource } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';
import { amountsAreWholeBytes } from '../pod/warnings.js';

/** The paths so far: `true` for a file, and `false` for a folder above one. */
type Tree = Map<string, boolean>;

interface Files {
  path?: string;
  items?: { path?: string }[];
}

function pathIsFree({ path }: Files, at: Report, tree: Tree): void {
  if (!path) return;
  const parts = path.split('/').filter(Boolean);
  let [prefix, overlaps] = ['', false];
  parts.forEach((part, i) => {
    const isFile = i === parts.length - 1;
    prefix += `/${part}`;
    overlaps ||= isFile ? tree.has(prefix) : !!tree.get(prefix);
    if (!tree.get(prefix)) tree.set(prefix, isFile);
  });
  if (overlaps)
    at.warn('path', 'suspicious', 'overlaps an earlier path of the volume, so one of the two files is lost');
}

export function itemsDoNotOverlap({ items }: Files, at: Report): void {
  if (items && items.length > 1) at.each('items', items, pathIsFree, new Map());
}

export function projectionsDoNotOverlap({ sources }: ProjectedVolumeSource, at: Report): void {
  const tree: Tree = new Map();
  at.each('sources', sources, (source) => {
    const entries = Object.entries(source) as [string, Files][];
    if (entries.length === 0 && !at.dropped([])) at.warn([], 'suspicious', 'projects nothing');
    for (const [name, files] of entries) {
      at.in(name, files, () => {
        pathIsFree(files, at, tree);
        at.each('items', files.items, pathIsFree, tree);
      });
    }
  });
}

export function capacityIsWhole({ capacity }: Partial<PersistentVolumeSpec>, at: Report): void {
  at.in('capacity', capacity, amountsAreWholeBytes);
}
