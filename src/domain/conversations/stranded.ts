import { step } from '../../platform/database/step.ts';

interface Sweep {
  workspaceId: string;
  now: number;
  turnsBefore: number;
  lanesBefore: number;
}

interface Stranded {
  settingsRevision: number | null;
  calls: { conversationId: string; personId: string }[];
  handoffIds: string[];
  lanes: { channelId: string; personId: string }[];
}

export const findStranded = step<Sweep, Stranded>('sweep');
