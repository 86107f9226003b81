import { z } from 'zod';
import { withoutMarkup } from '../markup.ts';
import { defineTool, REPLY_FIRST } from './tool.ts';

const Wording = z.string().overwrite(withoutMarkup).max(200);

/** Small models often give bare labels. */
const Offered = z.preprocess(
  (choice) => (typeof choice === 'string' ? { label: choice } : choice),
  z.object({
    label: Wording.min(1).describe("In the person's language, and best within 20 characters."),
    description: Wording.optional().describe('One short line. Best left out: it turns buttons into a list.'),
  }),
);

export const showChoices = defineTool({
  name: 'show_choices',
  description:
    'Shows choices to tap under your reply. Use it when the person has two to ten clear options. ' +
    `${REPLY_FIRST}, and do not list the choices in it.`,
  staged: true,
  input: z.object({ choices: z.array(Offered).min(1).max(50) }),
  run({ choices }, { staged }) {
    const labels = new Set(choices.map(({ label }) => label));
    if (labels.size < choices.length) throw new Error('Give each choice a different label.');
    // The label is the ID, so that a tap says what was chosen even if the channel cut the label or the offer is old.
    staged.choices = choices.map((choice) => ({ id: choice.label, ...choice }));
    return 'The choices go with your reply.';
  },
});
