import { step } from '../../platform/database/step.ts';

interface Sweep {
  workspaceId: string;
  now: number;
  turnsBefore: number;
  lanesBefore: number;
}

interface Stranded {
  settingsRevision: number | null;
  conversationIds: string[];
  handoffIds: string[];
  lanes: { channelId: string; personId: string }[];
}

export const findStranded = step<Sweep, Stranded>('sweep');
