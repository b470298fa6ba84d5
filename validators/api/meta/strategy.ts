/** What is particular to some kinds in no more than a flag or two. */
import type { Strategies } from '../../model/strategy.js';
import { GENERATION_OF_SPEC, isGenerateName, STATUS_ONLY } from './updates.js';

export const PLAIN_KINDS: Strategies = {
  // An update of these kinds does not hold `generateName` to the form of their names.
  '{apps,extensions}/*.{DaemonSet,Deployment,ReplicaSet,StatefulSet}': { allowsOnUpdate: isGenerateName },
  '{apiextensions,autoscaling,batch,events}/*.{CustomResourceDefinition,HorizontalPodAutoscaler,CronJob,Event}': {
    allowsOnUpdate: isGenerateName,
  },
  '*/*.{CSIDriver,Lease,PodTemplate,PriorityClass,ResourceQuota,ResourceSlice,ServiceCIDR}': {
    allowsOnUpdate: isGenerateName,
  },
  'coordination/*.Lease{,Candidate}': { allowCreateOnUpdate: true, allowUnconditionalUpdate: false },
  '{core,events}/*.Event': { allowCreateOnUpdate: true },
  'flowcontrol/*.{FlowSchema,PriorityLevelConfiguration}': { ...GENERATION_OF_SPEC, ...STATUS_ONLY },
  'policy/*.PodDisruptionBudget': { ...GENERATION_OF_SPEC, allowUnconditionalUpdate: false },
  'scheduling/*.PriorityClass': { generationFields: () => 0 },
};
