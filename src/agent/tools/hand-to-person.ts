import { z } from 'zod';
import { defineTool, REPLY_FIRST } from './tool.ts';

export const handToPerson = defineTool({
  name: 'hand_to_person',
  description:
    'Hands the conversation to a person on the team. Use it whenever they ask for a human or accept your offer of a ' +
    `specialist, or when only a person can help. ${REPLY_FIRST}. Promise no time, but say so if the team is away.`,
  staged: true,
  input: z.object({ reason: z.string().max(300).optional().describe('One line for the team.') }),
  run({ reason }, { staged }, { justHandedBack }) {
    if (justHandedBack) throw new Error('The team has just handed this conversation back. Answer it yourself.');
    staged.handoff = reason?.trim() || 'They asked for a person.';
    return 'The team is alerted when your reply is sent.';
  },
});
