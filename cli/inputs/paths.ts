import { host } from '../../host/index.js';
import * as project from '../../validators/project/index.js';

export const leftOutBy = async (config: project.Config): Promise<project.Ignored> => project.leftOutBy(config, host);

export const inputsAt = (
  paths: string[],
  onError: (error: unknown) => void,
  leavesOut: project.Ignored,
): project.Input[] => project.inputsAt(paths, host, { onError, leavesOut });
